package dev.writepath.driver;

import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.driver.input.LocalReader;
import dev.writepath.driver.session.SessionState;
import dev.writepath.environment.Environment;
import dev.writepath.format.json.JsonLines;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * The rows that a reader of a folder, a file or a table sees. Nothing is read before {@link
 * #forEach} or {@link #printJson}, which read in the calling thread and in the order of the files.
 * Immutable.
 */
public final class Rows {
  private final SessionState session;
  private final WriteRequest source;
  private final OptionalLong snapshot;
  private final long limit;

  Rows(SessionState session, WriteRequest source) {
    this(session, source, OptionalLong.empty(), Long.MAX_VALUE);
  }

  private Rows(SessionState session, WriteRequest source, OptionalLong snapshot, long limit) {
    this.session = session;
    this.source = source;
    this.snapshot = snapshot;
    this.limit = limit;
  }

  /** The first {@code rows} of these. */
  public Rows limit(long rows) {
    if (rows < 0) {
      throw Condition.INVALID_ARGUMENT.error("The limit on rows cannot be negative.");
    }
    return new Rows(session, source, snapshot, rows);
  }

  /** The rows that the table had at a snapshot of its {@linkplain WriteSession#history history}. */
  public Rows snapshot(long id) {
    if (InputPlanner.tableOf(source).isEmpty()) {
      throw Condition.INVALID_ARGUMENT.error(
          "%s is no table, so it has no snapshots. Name a table, or no snapshot.",
          String.join(", ", source.inputs()));
    }
    return new Rows(session, source, OptionalLong.of(id), limit);
  }

  /**
   * Passes each row as a map from its columns' names, in their order. A value has its {@code
   * java.lang}, {@code java.math} or {@code java.time} class. Arrays and structs are lists, and
   * maps are maps.
   */
  public void forEach(Consumer<Map<String, @Nullable Object>> action) throws IOException {
    read(
        schema ->
            (batch, rows) -> {
              for (int row = 0; row < rows; row++) {
                Map<String, @Nullable Object> values = new LinkedHashMap<>();
                for (int column = 0; column < schema.size(); column++) {
                  values.put(schema.field(column).name(), Values.get(batch.column(column), row));
                }
                action.accept(values);
              }
            });
  }

  /** Prints the rows as JSON Lines in UTF-8, and leaves {@code out} open. */
  public void printJson(OutputStream out) throws IOException {
    ZoneId zone = settings().get(Settings.TIME_ZONE);
    read(
        schema -> {
          JsonLines lines = new JsonLines(schema, out, zone);
          return (batch, rows) -> {
            lines.write(batch, 0, rows);
            lines.flush();
          };
        });
  }

  private void read(Function<StructType, LocalReader.Sink> sinks) throws IOException {
    Environment environment = session.environment();
    environment.withUserJars(
        () -> {
          Configuration conf = environment.hadoopConf(settings());
          return new LocalReader(settings(), conf, session.warnings(""))
              .read(source, snapshot, limit, sinks);
        });
  }

  private Settings settings() {
    return session.settings().with(source.settings().asMap());
  }
}
