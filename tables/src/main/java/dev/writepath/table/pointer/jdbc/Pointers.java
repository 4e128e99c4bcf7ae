package dev.writepath.table.pointer.jdbc;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.TempFolder;
import dev.writepath.job.WriteException;
import dev.writepath.table.pointer.PointerSteps;
import dev.writepath.table.pointer.PointerStore;
import dev.writepath.table.pointer.Swap;
import java.io.IOException;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Reads tables' pointers, and swaps any number of them at once. Thread-safe.
 *
 * <p>Each method is one step at the seam and uses a connection of its own, so no lock outlives a
 * step, whatever an interceptor does before or after it.
 */
public final class Pointers implements PointerStore {

  private static final Logger LOG = LoggerFactory.getLogger(Pointers.class);

  private static final List<String> LAYOUT =
      List.of(
          """
          CREATE TABLE IF NOT EXISTS iceberg_namespace_properties (
            catalog_name VARCHAR(255) NOT NULL, namespace VARCHAR(255) NOT NULL,
            property_key VARCHAR(255), property_value VARCHAR(1000),
            PRIMARY KEY (catalog_name, namespace, property_key))
          """,
          """
          CREATE TABLE IF NOT EXISTS iceberg_tables (
            catalog_name VARCHAR(255) NOT NULL, table_namespace VARCHAR(255) NOT NULL,
            table_name VARCHAR(255) NOT NULL, metadata_location VARCHAR(1000),
            previous_metadata_location VARCHAR(1000),
            PRIMARY KEY (catalog_name, table_namespace, table_name))
          """);

  private static final String ROW =
      " WHERE catalog_name = ? AND table_namespace = ? AND table_name = ?";
  private static final String ROW_AT =
      " WHERE metadata_location = ? AND catalog_name = ? AND table_namespace = ? AND table_name = ?";
  private static final String SELECT = "SELECT * FROM iceberg_tables" + ROW;
  private static final String SELECT_FOREIGN =
      "SELECT catalog_name, table_namespace, table_name, metadata_location FROM iceberg_tables WHERE catalog_name <> ? AND metadata_location IS NOT NULL";
  private static final String DELETE = "DELETE FROM iceberg_tables" + ROW;
  private static final String INSERT =
      "INSERT INTO iceberg_tables (metadata_location, catalog_name, table_namespace, table_name) VALUES (?, ?, ?, ?)";
  private static final String MOVE =
      "UPDATE iceberg_tables SET metadata_location = ?, previous_metadata_location = ?" + ROW_AT;
  private static final String HOLD =
      "UPDATE iceberg_tables SET metadata_location = metadata_location" + ROW_AT;

  private final Database database;
  private final String catalog;
  private final PointerSteps steps;

  public Pointers(Database database, String catalog) {
    this.database = database;
    this.catalog = catalog;
    this.steps = new PointerSteps(database.toString(), "database");
  }

  @Override
  public Optional<String> load(Identifier table) {
    return steps.load(
        table,
        () ->
            database.exists()
                ? connected(connection -> select(connection, table))
                : Optional.empty());
  }

  @Override
  public List<Foreign> ofOtherCatalogs() {
    try {
      return database.exists() ? connected(this::selectForeign) : List.of();
    } catch (IOException e) {
      throw Condition.CATALOG_ERROR.error(
          e, "Cannot list the tables of %s: %s.", database, Failures.describe(e));
    }
  }

  /**
   * Makes all the swaps in one database transaction, or none.
   *
   * @throws WriteException if that failed before the database was asked to commit
   */
  @Override
  public Outcome swap(List<Swap> swaps) {
    // Everyone locks rows in one order, so no two commits can wait for each other.
    List<Swap> ordered = swaps.stream().sorted(Comparator.comparing(Swap::table)).toList();
    return steps.swap(swaps, asked -> swapAll(ordered, asked));
  }

  /**
   * Waits until a swap whose reply was lost has ended, one way or the other. While it runs it holds
   * its rows' locks, and a plain read would show the old pointer just before the new one appears.
   */
  @Override
  public void awaitEnd(Swap swap) {
    Swap check = new Swap(swap.table(), swap.expected(), null);
    steps.lock(
        swap.table(),
        () ->
            connected(
                connection -> {
                  database.begin(connection);
                  return apply(connection, check);
                }));
  }

  @Override
  public String toString() {
    return database.toString();
  }

  private Optional<String> select(Connection connection, Identifier table) throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(SELECT)) {
      bind(statement, table);
      try (ResultSet row = statement.executeQuery()) {
        if (!row.next()) {
          return Optional.empty();
        }
        refuseView(row, table);
        return Optional.of(row.getString("metadata_location"));
      }
    } catch (SQLException e) {
      if (database.isMissingTable(e)) {
        return Optional.empty();
      }
      throw e;
    }
  }

  private List<Foreign> selectForeign(Connection connection) throws SQLException {
    List<Foreign> tables = new ArrayList<>();
    try (PreparedStatement statement = connection.prepareStatement(SELECT_FOREIGN)) {
      statement.setQueryTimeout(Database.LOCK_SECONDS);
      statement.setString(1, catalog);
      try (ResultSet row = statement.executeQuery()) {
        while (row.next()) {
          String name = row.getString("table_namespace") + "." + row.getString("table_name");
          tables.add(
              new Foreign(row.getString("catalog_name"), name, row.getString("metadata_location")));
        }
      }
    } catch (SQLException e) {
      if (!database.isMissingTable(e)) {
        throw e;
      }
    }
    return tables;
  }

  /** The layout that holds views too has one more column, in which null means a table. */
  private static void refuseView(ResultSet row, Identifier table) throws SQLException {
    for (int column = 1; column <= row.getMetaData().getColumnCount(); column++) {
      if (row.getMetaData().getColumnName(column).equalsIgnoreCase("iceberg_type")
          && "VIEW".equals(row.getString(column))) {
        throw Condition.UNSUPPORTED_FEATURE.error("%s is a view. Name a table.", table);
      }
    }
  }

  private boolean swapAll(List<Swap> swaps, AtomicBoolean asked) throws IOException {
    boolean isNothing =
        swaps.stream().allMatch(swap -> swap.expected() == null && swap.next() == null);
    if (isNothing && !database.exists()) {
      return true;
    }
    database.prepare();
    return connected(
        connection -> {
          ensureLayout(connection);
          database.begin(connection);
          for (Swap swap : swaps) {
            if (!apply(connection, swap)) {
              return false;
            }
          }
          asked.set(true);
          try {
            database.commit(connection);
          } catch (SQLException e) {
            asked.set(!database.provesRollback(e));
            throw e;
          }
          return true;
        });
  }

  /**
   * Locks a row if it is as expected. A table that was only read is updated too: under a SELECT,
   * two transactions could each change what the other had checked, and both commit.
   */
  private boolean apply(Connection connection, Swap swap) throws SQLException {
    Identifier table = swap.table();
    String expected = swap.expected();
    String next = swap.next();
    if (expected != null) {
      return next == null
          ? update(connection, HOLD, table, expected)
          : update(connection, MOVE, table, next, expected, expected);
    }
    try {
      // An absent row cannot be locked, but its key can: by inserting it for a moment.
      return next == null
          ? update(connection, INSERT, table, "") && update(connection, DELETE, table)
          : update(connection, INSERT, table, next);
    } catch (SQLException e) {
      if (database.isDuplicateKey(e)) {
        return false;
      }
      throw e;
    }
  }

  /** Looks first, because a user who may write rows need not have the right to create tables. */
  private void ensureLayout(Connection connection) throws SQLException {
    try {
      Database.execute(connection, "SELECT 1 FROM iceberg_tables WHERE 1 = 0");
    } catch (SQLException e) {
      if (!database.isMissingTable(e)) {
        throw e;
      }
      for (String create : LAYOUT) {
        try {
          Database.execute(connection, create);
        } catch (SQLException mayHaveRaced) {
          // On PostgreSQL the loser of a race fails in spite of IF NOT EXISTS, but only once.
          Database.execute(connection, create);
        }
      }
    }
  }

  private boolean update(Connection connection, String sql, Identifier table, String... values)
      throws SQLException {
    try (PreparedStatement statement = connection.prepareStatement(sql)) {
      bind(statement, table, values);
      return statement.executeUpdate() == 1;
    }
  }

  /** Every statement ends with the three parameters of a row's key. */
  private void bind(PreparedStatement statement, Identifier table, String... values)
      throws SQLException {
    statement.setQueryTimeout(Database.LOCK_SECONDS);
    int index = 1;
    for (String value : values) {
      statement.setString(index++, value);
    }
    statement.setString(index++, catalog);
    statement.setString(index++, String.join(".", table.namespace()));
    statement.setString(index, table.name());
  }

  private interface Work<T> {
    T on(Connection connection) throws SQLException;
  }

  private <T> T connected(Work<T> work) throws IOException {
    try {
      Connection connection = database.connect();
      try {
        return work.on(connection);
      } finally {
        release(connection);
      }
    } catch (SQLException e) {
      TempFolder.throwIfToBlame(e);
      throw database.withoutSecrets(e);
    }
  }

  private void release(Connection connection) {
    try {
      Database.release(connection);
    } catch (SQLException e) {
      LOG.warn("Cannot close a connection to {}", database, database.withoutSecrets(e));
    }
  }
}
