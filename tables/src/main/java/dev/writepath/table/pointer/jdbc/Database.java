package dev.writepath.table.pointer.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** How to reach a catalog's database, what differs between databases, and what to keep secret. */
public final class Database {
  /** How long a statement waits for another transaction's lock. */
  static final int LOCK_SECONDS = 60;

  private static final String SQLITE = "jdbc:sqlite:";
  private static final String POSTGRES = "jdbc:postgresql:";
  private static final int SQLITE_FULL = 13;
  private static final int SQLITE_CONSTRAINT = 19;
  private static final Set<String> MISSING_TABLE_STATES = Set.of("42P01", "42S02", "42X05");
  private static final Pattern IN_MEMORY =
      Pattern.compile("jdbc:sqlite:((file:)?(:memory:.*|\\?.*)?|.*[?&]mode=memory.*)");
  private static final Pattern PASSWORD_PARAMETER =
      Pattern.compile("(?<=[?&])(password|sslpassword)=([^&]*)&?");
  private static final Pattern SECRET =
      Pattern.compile("(?i)(?:password|pwd|secret|token)=([^&;]+)|//[^/:@]*:([^@]+)@");

  private final String url;
  private final Driver driver;
  private final @Nullable Path embeddedFile;

  private Database(String url, ClassLoader loader, @Nullable Path embeddedFile) {
    this.url = url;
    this.embeddedFile = embeddedFile;
    this.driver = findDriver(url, loader);
  }

  /** SQLite in {@code file}, which the first commit creates. */
  public static Database embedded(Path file) {
    return new Database(SQLITE + file.toUri(), Database.class.getClassLoader(), file);
  }

  /** The database at a JDBC URL, through a driver that {@code loader} can find. */
  public static Database at(String url, ClassLoader loader) {
    if (IN_MEMORY.matcher(url).matches()) {
      throw refusal(url, "a database in memory would forget every commit. Name a file");
    }
    if (url.matches(POSTGRES + "//[^?]*@.*")) {
      throw refusal(url, "PostgreSQL takes credentials as ?user=NAME&password=SECRET");
    }
    return new Database(url, loader, null);
  }

  /** False if connecting would create a file. */
  boolean exists() {
    return embeddedFile == null || !Files.notExists(embeddedFile);
  }

  /** Makes the folder and the file that an embedded database needs. */
  void prepare() throws IOException {
    if (embeddedFile == null) {
      return;
    }
    // Closing a file drops this process's locks on it, so no other thread may commit meanwhile.
    synchronized (Database.class) {
      if (Files.notExists(embeddedFile)) {
        Path folder = requireNonNull(embeddedFile.getParent());
        if (!Files.isDirectory(folder)) {
          Files.createDirectories(folder);
        }
        // SQLite itself would keep a group from writing, whatever the umask allows.
        embeddedFile.toFile().createNewFile();
      }
    }
  }

  /** A new connection. None is kept, because a job can outlast any server's idle timeout. */
  Connection connect() throws SQLException {
    Properties properties = new Properties();
    if (url.startsWith(SQLITE)) {
      properties.setProperty("busy_timeout", Integer.toString(LOCK_SECONDS * 1000));
      // SQLite commits by removing its journal, and at lower levels does not sync that removal.
      properties.setProperty("synchronous", "EXTRA");
    } else if (url.startsWith(POSTGRES)) {
      // Without it, a reply that never comes is awaited for ever.
      properties.setProperty("socketTimeout", Integer.toString(2 * LOCK_SECONDS));
      Matcher password = PASSWORD_PARAMETER.matcher(url);
      while (password.find()) {
        properties.setProperty(password.group(1), decode(password.group(2)));
      }
    }
    return driver.connect(forDriver(url), properties);
  }

  void begin(Connection connection) throws SQLException {
    if (url.startsWith(SQLITE)) {
      // A deferred transaction that must upgrade its lock fails at once, where this one waits.
      execute(connection, "BEGIN IMMEDIATE");
    } else {
      // At this level an UPDATE that waited for a row tests its condition again.
      connection.setTransactionIsolation(Connection.TRANSACTION_READ_COMMITTED);
      connection.setAutoCommit(false);
    }
  }

  void commit(Connection connection) throws SQLException {
    if (url.startsWith(SQLITE)) {
      execute(connection, "COMMIT");
    } else {
      connection.commit();
    }
  }

  /** Rolls back what is not committed, which some drivers would commit on closing, and closes. */
  static void release(Connection connection) throws SQLException {
    try (connection) {
      if (!connection.isClosed() && !connection.getAutoCommit()) {
        connection.rollback();
      }
    }
  }

  static void execute(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  boolean isDuplicateKey(SQLException e) {
    return url.startsWith(SQLITE)
        ? e.getErrorCode() == SQLITE_CONSTRAINT && String.valueOf(e.getMessage()).contains("UNIQUE")
        : "23505".equals(e.getSQLState()) || "23000".equals(e.getSQLState());
  }

  /** Whether a commit that failed so is known not to have taken effect. */
  boolean provesRollback(SQLException e) {
    return url.startsWith(SQLITE) && e.getErrorCode() == SQLITE_FULL;
  }

  boolean isMissingTable(SQLException e) {
    return url.startsWith(SQLITE)
        ? String.valueOf(e.getMessage()).contains("no such table")
        : MISSING_TABLE_STATES.contains(String.valueOf(e.getSQLState()));
  }

  /** The failure without any password. The original is no cause of it, as causes get printed. */
  IOException withoutSecrets(SQLException e) {
    String message = String.valueOf(e.getMessage()).replace(url, toString());
    Matcher secret = SECRET.matcher(url);
    while (secret.find()) {
      message = message.replace(secret.group(secret.group(1) == null ? 2 : 1), "***");
    }
    IOException safe = new IOException(message);
    safe.setStackTrace(e.getStackTrace());
    return safe;
  }

  /** The database for a message: without credentials or parameters. */
  @Override
  public String toString() {
    return embeddedFile == null ? show(url) : embeddedFile.toString();
  }

  private static String show(String url) {
    return url.replaceFirst("(?s)[?;][\\w.-]+=.*", "")
        .replaceFirst("(?s)(//|(?<=:)[^:/]+/).*@", "//")
        .replaceFirst("(?s)[?;&].*", "");
  }

  /** PostgreSQL's driver logs a URL that it cannot parse, so it gets passwords separately. */
  private static String forDriver(String url) {
    return url.startsWith(POSTGRES) ? PASSWORD_PARAMETER.matcher(url).replaceAll("") : url;
  }

  private String decode(String password) {
    try {
      return URLDecoder.decode(password, UTF_8);
    } catch (IllegalArgumentException quotesThePassword) {
      throw refusal(url, "its password has a bare %. Write that as %25");
    }
  }

  /** {@code DriverManager} would hide the drivers in a user's jars from this class. */
  private static Driver findDriver(String url, ClassLoader loader) {
    for (Driver driver : ServiceLoader.load(Driver.class, loader)) {
      try {
        if (driver.acceptsURL(forDriver(url))) {
          return driver;
        }
      } catch (SQLException mayQuoteThePassword) {
        throw refusal(url, "its driver cannot parse it. Check the URL");
      }
    }
    throw refusal(
        url,
        "no JDBC driver takes it. Write jdbc:postgresql://HOST/DATABASE or jdbc:sqlite:FILE,"
            + " or add a driver with --jars");
  }

  private static WriteException refusal(String url, String reason) {
    return Condition.INVALID_CONF_VALUE.error("The catalog cannot be %s: %s.", show(url), reason);
  }
}
