package dev.writepath.it.support;

import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/** A reader that is not ours. */
public final class DuckDb {
  private DuckDb() {}

  /** Each row of the result, as its values' texts joined by bars. */
  public static List<String> query(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      ResultSet result = statement.executeQuery(sql);
      List<String> rows = new ArrayList<>();
      while (result.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          row.add(result.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  public static void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = connection.createStatement()) {
      statement.execute("SET autoinstall_known_extensions = false");
      statement.execute(sql);
    }
  }

  /** Selects from the Parquet files that are not hidden under {@code folder}, in sorted order. */
  public static List<String> select(String columns, Path folder) throws IOException, SQLException {
    String files =
        Trees.visibleFiles(folder).stream()
            .map(file -> "'" + file.toString().replace("'", "''") + "'")
            .collect(Collectors.joining(","));
    return files.isEmpty()
        ? List.of()
        : query("SELECT %s FROM read_parquet([%s]) ORDER BY ALL".formatted(columns, files));
  }
}
