package dev.writepath.benchmarks;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.stream.Stream;

/** DuckDB, as a peer and as the reader that checks every output. */
final class DuckDb {
  private static final String URL = "jdbc:duckdb:";
  private static final List<String> NESTED_COLUMNS = List.of("id", "who", "items", "note");

  private DuckDb() {}

  /** Runs one statement, as a process of its own. */
  public static void main(String[] args) throws SQLException {
    execute(args[0]);
  }

  static void execute(String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  /** The statement that does a job. */
  static String copy(Conversion job, Path output) {
    return "COPY (FROM %s) TO %s (FORMAT %s, %s)"
        .formatted(
            read(job.input(), job.declares()),
            quote(output),
            job.format(),
            job.partitionBy()
                .map(column -> "PARTITION_BY " + column)
                .orElse("PER_THREAD_OUTPUT true"));
  }

  static String read(Dataset input, boolean declares) {
    Path files = Files.isDirectory(input.path()) ? input.path().resolve("*") : input.path();
    return "read_%s(%s%s)"
        .formatted(
            input.format(),
            quote(files),
            declares ? ", header = true, columns = " + columns() : "");
  }

  /** Reads what we wrote. Spark's CSV files have no header. */
  static String readOutput(Path folder, String format) {
    String files = quote(folder.resolve("**/*." + format));
    return format.equals("csv")
        ? "read_csv(%s, header = false, escape = '\\', columns = %s)".formatted(files, columns())
        : "read_parquet(%s)".formatted(files);
  }

  /** The number of rows and the sum of their hashes, whatever types a reader gives the numbers. */
  static String digest(String rows, boolean isNested) throws SQLException {
    Stream<String> values =
        isNested
            ? NESTED_COLUMNS.stream().map(column -> column + "::VARCHAR")
            : Stream.of(Orders.SCHEMA.split(", ")).map(column -> column.replace(" ", "::"));
    String query = "SELECT count(*) || ' rows, ' || sum(hash(%s)) FROM %s";
    try (Connection connection = DriverManager.getConnection(URL);
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery(query.formatted(values.collect(joining(", ")), rows))) {
      result.next();
      return result.getString(1);
    }
  }

  static String quote(Path path) {
    return "'" + path.toString().replace("'", "''") + "'";
  }

  private static String columns() {
    return Stream.of(Orders.SCHEMA.split(", "))
        .map(column -> "'" + column.replace(" ", "': '") + "'")
        .collect(joining(", ", "{", "}"));
  }
}
