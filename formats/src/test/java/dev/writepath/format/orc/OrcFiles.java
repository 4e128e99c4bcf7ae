package dev.writepath.format.orc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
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
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.ql.exec.vector.ColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.orc.OrcFile;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.assertj.core.api.ThrowableAssert;

/** Writes and reads files with our classes, and with orc-core alone. */
final class OrcFiles {
  /** Skips Hadoop's checksums, which would find damage first, and its process for each chmod. */
  static final class PlainFileSystem extends RawLocalFileSystem {
    @Override
    public void setPermission(org.apache.hadoop.fs.Path path, FsPermission permission) {}
  }

  private OrcFiles() {}

  static Configuration conf() {
    Configuration conf = new Configuration(false);
    conf.setClass("fs.file.impl", PlainFileSystem.class, FileSystem.class);
    conf.setBoolean("fs.file.impl.disable.cache", true);
    return conf;
  }

  /**
   * Keys that begin with {@code spark.} or {@code writepath.} are settings, and the others are
   * options.
   */
  static FormatContext context(Map<String, String> keys) {
    Map<String, String> settings = new HashMap<>();
    Map<String, String> options = new HashMap<>();
    keys.forEach(
        (key, value) ->
            (key.matches("(spark|writepath)\\..*") ? settings : options).put(key, value));
    Configuration conf = conf();
    options.forEach(conf::set);
    return new FormatContext(Options.of(options), Settings.of(settings), conf);
  }

  static ColumnBatch batch(String ddl, List<?>... rows) {
    ColumnBatch batch = new ColumnBatch(StructType.parse(ddl));
    for (List<?> row : rows) {
      Values.appendRow(batch, row);
    }
    return batch;
  }

  static OutputWriterFactory prepare(StructType schema, Map<String, String> keys) {
    return new OrcFileFormat().prepareWrite(schema, context(keys));
  }

  static OutputWriter open(OutputWriterFactory factory, Path file) throws IOException {
    return factory.newInstance(
        hadoop(file), new TaskAttemptContextImpl(conf(), new TaskAttemptID()));
  }

  static Path write(Path folder, ColumnBatch batch, Map<String, String> keys) throws IOException {
    OutputWriterFactory factory = prepare(batch.schema(), keys);
    Path file = folder.resolve(UUID.randomUUID() + factory.fileExtension());
    OutputWriter writer = open(factory, file);
    writer.write(batch, 0, batch.size() / 3);
    writer.write(batch, batch.size() / 3, batch.size());
    assertThat(writer.finish()).isEqualTo(Files.size(file));
    return file;
  }

  /** A file of one row from orc-core's own writer. */
  static Path foreign(Path folder, String schema, Consumer<ColumnVector[]> fill)
      throws IOException {
    Path file = folder.resolve(UUID.randomUUID() + ".orc");
    TypeDescription type = TypeDescription.fromString(schema);
    try (Writer writer =
        OrcFile.createWriter(hadoop(file), OrcFile.writerOptions(conf()).setSchema(type))) {
      VectorizedRowBatch rows = type.createRowBatch();
      rows.reset();
      fill.accept(rows.cols);
      rows.size = 1;
      writer.addRowBatch(rows);
    }
    return file;
  }

  static Reader footer(Path file) throws IOException {
    try (Reader reader = OrcFile.createReader(hadoop(file), OrcFile.readerOptions(conf()))) {
      return reader;
    }
  }

  /** The first rows of a file, as orc-core's own reader gives them. */
  static VectorizedRowBatch stored(Path file) throws IOException {
    try (Reader reader = OrcFile.createReader(hadoop(file), OrcFile.readerOptions(conf()));
        RecordReader rows = reader.rows()) {
      VectorizedRowBatch batch = reader.getSchema().createRowBatch();
      rows.nextBatch(batch);
      return batch;
    }
  }

  static Inspection inspect(Optional<StructType> declared, Path... files) throws IOException {
    List<FileStatus> statuses = new ArrayList<>();
    for (Path file : files) {
      statuses.add(new FileStatus(Files.size(file), false, 1, 0, 0, hadoop(file)));
    }
    return new OrcFileSource().inspect(statuses, declared, context(Map.of()));
  }

  static List<List<Object>> read(Path... files) throws IOException {
    return read(inspect(Optional.empty(), files), Long.MAX_VALUE);
  }

  static List<List<Object>> read(String ddl, Path... files) throws IOException {
    return read(inspect(Optional.of(StructType.parse(ddl)), files), Long.MAX_VALUE);
  }

  static List<List<Object>> read(Inspection input, long splitBytes) throws IOException {
    OrcFileSource source = new OrcFileSource();
    List<List<Object>> rows = new ArrayList<>();
    for (FileSplit file : input.files()) {
      for (FileSplit split : source.split(file, splitBytes, context(Map.of()))) {
        try (BatchReader reader =
            source.open(split, input.schema(), context(split.options().asMap()))) {
          for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
            rows.addAll(rows(batch));
          }
        }
      }
    }
    return rows;
  }

  static List<List<Object>> rows(ColumnBatch batch) {
    return IntStream.range(0, batch.size()).mapToObj(row -> Values.getRow(batch, row)).toList();
  }

  static void assertRefused(
      ThrowableAssert.ThrowingCallable action, Condition condition, String... words) {
    assertThatThrownBy(action)
        .hasMessageContainingAll(words)
        .isInstanceOfSatisfying(
            WriteException.class, e -> assertThat(e.condition()).isEqualTo(condition));
  }

  private static org.apache.hadoop.fs.Path hadoop(Path file) {
    return new org.apache.hadoop.fs.Path(file.toUri());
  }
}
