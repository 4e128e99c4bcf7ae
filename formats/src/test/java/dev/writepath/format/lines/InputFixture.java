package dev.writepath.format.lines;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;

/** Reads text through a {@link FileSource} as a job does: inspect, split, then open each split. */
public class InputFixture {
  private static final Configuration CONF = new Configuration(false);

  static {
    CONF.setClass("fs.file.impl", RawLocalFileSystem.class, FileSystem.class);
    CONF.setBoolean("fs.file.impl.disable.cache", true);
  }

  private final FileSource source;
  private final StructType schema;
  private final FileSplit file;

  /**
   * @param options names and values in turn
   */
  public InputFixture(FileSource source, Path path, byte[] content, String ddl, String... options)
      throws IOException {
    this.source = source;
    Files.write(path, content);
    Map<String, String> named = new HashMap<>();
    for (int i = 0; i < options.length; i += 2) {
      named.put(options[i], options[i + 1]);
    }
    FileStatus status =
        new FileStatus(content.length, false, 1, 1, 0, new org.apache.hadoop.fs.Path(path.toUri()));
    schema = StructType.parse(ddl);
    file =
        source
            .inspect(List.of(status), Optional.of(schema), context(Options.of(named)))
            .files()
            .get(0);
  }

  public static FormatContext context(Options options) {
    return new FormatContext(options, Settings.NONE.with(Settings.TIME_ZONE.key(), "UTC"), CONF);
  }

  public List<FileSplit> splits(long size) throws IOException {
    return source.split(file, size, context(file.options()));
  }

  public List<List<Object>> rows() throws IOException {
    return rows(file);
  }

  public List<List<Object>> rows(long splitSize) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    for (FileSplit split : splits(splitSize)) {
      rows.addAll(rows(split));
    }
    return rows;
  }

  public List<List<Object>> rows(FileSplit split) throws IOException {
    List<List<Object>> rows = new ArrayList<>();
    try (BatchReader reader = source.open(split, schema, context(split.options()))) {
      for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
        assertThat(batch.size()).isPositive();
        for (int row = 0; row < batch.size(); row++) {
          rows.add(Values.getRow(batch, row));
        }
      }
      assertThat(reader.bytesRead()).isEqualTo(split.length());
    }
    return rows;
  }

  /** Checks the rows of the whole file, and of the file in pieces. */
  public void assertRows(List<?>... expected) throws IOException {
    assertThat(rows()).isEqualTo(List.of(expected));
    for (long size : splitSizes()) {
      assertThat(rows(size)).as("splits of %d", size).isEqualTo(List.of(expected));
    }
  }

  /** Checks the error of the whole file, and of the file in pieces. */
  public void assertMalformed(String... parts) {
    for (long size : splitSizes()) {
      assertThatThrownBy(() -> rows(size))
          .isInstanceOfSatisfying(
              WriteException.class,
              e -> assertThat(e.condition()).isEqualTo(Condition.MALFORMED_RECORD_IN_PARSING))
          .hasMessageContaining(file.path().toString())
          .hasMessageContainingAll(parts);
    }
  }

  /** Down to single bytes, where that makes no more than a few hundred splits. */
  private long[] splitSizes() {
    long smallest = 1 + file.length() / 256;
    return new long[] {Long.MAX_VALUE, smallest, 7 * smallest};
  }
}
