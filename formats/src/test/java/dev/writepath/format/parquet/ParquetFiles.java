package dev.writepath.format.parquet;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.TaskAttemptID;
import org.apache.hadoop.mapreduce.task.TaskAttemptContextImpl;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.MessageType;

/** Writes files with our format, and reads them with parquet-java. */
final class ParquetFiles {
  static final TaskAttemptContext ATTEMPT =
      new TaskAttemptContextImpl(new Configuration(false), new TaskAttemptID());

  private static final ParquetReadOptions READ_OPTIONS =
      ParquetReadOptions.builder(new HadoopParquetConfiguration(new Configuration(false)))
          .usePageChecksumVerification(true)
          .build();

  private ParquetFiles() {}

  /** Keys that begin with {@code spark.} are settings, and the others are writer options. */
  static FormatContext context(Map<String, String> keys) {
    Map<String, String> settings = new HashMap<>();
    Map<String, String> options = new HashMap<>();
    keys.forEach((key, value) -> (key.startsWith("spark.") ? settings : options).put(key, value));
    Configuration conf = new Configuration(false);
    options.forEach(conf::set);
    return new FormatContext(Options.of(options), Settings.of(settings), conf);
  }

  static OutputWriterFactory prepare(StructType schema, Map<String, String> keys) {
    return new ParquetFileFormat().prepareWrite(schema, context(keys));
  }

  static OutputWriter open(OutputWriterFactory factory, Path file) throws IOException {
    return factory.newInstance(new org.apache.hadoop.fs.Path(file.toUri()), ATTEMPT);
  }

  /** Writes a whole batch to a new file in {@code folder}. */
  static Path write(Path folder, ColumnBatch batch, Map<String, String> keys) throws IOException {
    OutputWriterFactory factory = prepare(batch.schema(), keys);
    Path file = folder.resolve(UUID.randomUUID() + factory.fileExtension());
    OutputWriter writer = open(factory, file);
    writer.write(batch, 0, batch.size());
    assertThat(writer.finish()).isEqualTo(Files.size(file));
    return file;
  }

  /** A batch of one column. */
  static ColumnBatch column(String ddl, Stream<?> values) {
    ColumnBatch batch = new ColumnBatch(StructType.parse(ddl));
    values.forEach(value -> Values.appendRow(batch, Collections.singletonList(value)));
    return batch;
  }

  static ParquetFileReader reader(Path file) throws IOException {
    return ParquetFileReader.open(new LocalInputFile(file), READ_OPTIONS);
  }

  static ParquetMetadata footer(Path file) throws IOException {
    try (ParquetFileReader reader = reader(file)) {
      return reader.getFooter();
    }
  }

  static List<Group> read(Path file) throws IOException {
    List<Group> rows = new ArrayList<>();
    try (ParquetFileReader reader = reader(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (int i = 0; i < reader.getRowGroups().size(); i++) {
        PageReadStore pages = reader.readNextRowGroup();
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long row = 0; row < pages.getRowCount(); row++) {
          rows.add(records.read());
        }
      }
    }
    return rows;
  }
}
