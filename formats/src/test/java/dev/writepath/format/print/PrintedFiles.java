package dev.writepath.format.print;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.registry.Formats;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.jspecify.annotations.Nullable;

/** Writes batches in the text formats. */
public final class PrintedFiles {
  private static final TaskAttemptContext ATTEMPT =
      new TaskAttemptContextImpl(new Configuration(false), new TaskAttemptID());

  private PrintedFiles() {}

  /** A batch of the given values, row after row. */
  public static ColumnBatch batch(String ddl, @Nullable Object... values) {
    ColumnBatch batch = new ColumnBatch(StructType.parse(ddl));
    int width = batch.schema().size();
    for (int at = 0; at < values.length; at += width) {
      Values.appendRow(batch, Arrays.asList(values).subList(at, at + width));
    }
    return batch;
  }

  /**
   * Keys that begin with {@code spark.} or {@code writepath.} are settings, and the others are
   * writer options.
   */
  public static OutputWriterFactory prepare(
      String format, StructType schema, Map<String, String> keys) {
    Map<String, String> settings = new HashMap<>(Map.of(Settings.TIME_ZONE.key(), "UTC"));
    Map<String, String> options = new HashMap<>();
    keys.forEach(
        (key, value) ->
            (key.matches("(spark|writepath)\\..*") ? settings : options).put(key, value));
    Configuration conf = new Configuration(false);
    options.forEach(conf::set);
    return Formats.format(format)
        .prepareWrite(schema, new FormatContext(Options.of(options), Settings.of(settings), conf));
  }

  /** What a file of these rows holds, before its encoding and its codec. */
  public static String print(String format, ColumnBatch batch, Map<String, String> keys)
      throws IOException {
    TextBuffer out = new TextBuffer();
    RowPrinter printer =
        ((PrintingWriterFactory) prepare(format, batch.schema(), keys)).printers().start(out);
    for (int row = 0; row < batch.size(); row++) {
      printer.print(batch, row);
    }
    return out.toString();
  }

  /** The same keys under Spark's defaults. */
  public static Map<String, String> likeSpark(Map<String, String> keys) {
    Map<String, String> all = new HashMap<>(keys);
    all.put(Settings.DEFAULTS.key(), "spark");
    return all;
  }

  public static void assertRefused(
      String format, String ddl, Map<String, String> keys, Condition condition, String naming) {
    assertThatThrownBy(() -> prepare(format, StructType.parse(ddl), keys))
        .hasMessageContaining(naming)
        .isInstanceOfSatisfying(
            WriteException.class, e -> assertThat(e.condition()).isEqualTo(condition));
  }

  static OutputWriter open(OutputWriterFactory factory, Path file) throws IOException {
    return factory.newInstance(new org.apache.hadoop.fs.Path(file.toUri()), ATTEMPT);
  }

  static Path write(Path folder, String format, ColumnBatch batch, Map<String, String> keys)
      throws IOException {
    OutputWriterFactory factory = prepare(format, batch.schema(), keys);
    Path file = folder.resolve("part" + factory.fileExtension());
    OutputWriter writer = open(factory, file);
    writer.write(batch, 0, batch.size() / 2);
    writer.write(batch, batch.size() / 2, batch.size());
    assertThat(writer.finish()).isEqualTo(Files.size(file));
    return file;
  }
}
