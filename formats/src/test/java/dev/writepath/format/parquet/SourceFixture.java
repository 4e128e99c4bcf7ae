package dev.writepath.format.parquet;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.UUID;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;

/** Writes files with parquet-java, and reads them with our source. */
final class SourceFixture {
  static final ParquetFileSource SOURCE = new ParquetFileSource();

  private SourceFixture() {}

  /** A file of the given fields, with one row that {@code filler} fills. */
  static Path foreign(Path folder, String fields, Consumer<Group> filler) throws IOException {
    return foreign(folder, fields, Map.of(), filler);
  }

  static Path foreign(
      Path folder, String fields, Map<String, String> footer, Consumer<Group> filler)
      throws IOException {
    MessageType schema = MessageTypeParser.parseMessageType("message m { " + fields + " }");
    Path file = folder.resolve(UUID.randomUUID() + ".parquet");
    try (ParquetWriter<Group> writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withConf(new PlainParquetConfiguration())
            .withType(schema)
            .withExtraMetaData(footer)
            .build()) {
      Group row = new SimpleGroup(schema);
      filler.accept(row);
      writer.write(row);
    }
    return file;
  }

  /** An empty {@code ddl} declares no schema. */
  static Inspection inspect(String ddl, Map<String, String> keys, Path... files)
      throws IOException {
    List<FileStatus> statuses = new ArrayList<>();
    for (Path file : files) {
      statuses.add(
          new FileStatus(
              Files.size(file), false, 1, 1, 0, new org.apache.hadoop.fs.Path(file.toUri())));
    }
    Optional<StructType> declared =
        ddl.isEmpty() ? Optional.empty() : Optional.of(StructType.parse(ddl));
    return SOURCE.inspect(statuses, declared, ParquetFiles.context(keys));
  }

  /** Every row, read in splits of {@code maxBytes}. */
  static ColumnBatch read(Inspection input, Map<String, String> keys, long maxBytes)
      throws IOException {
    FormatContext context = ParquetFiles.context(keys);
    ColumnBatch all = new ColumnBatch(input.schema());
    for (FileSplit file : input.files()) {
      for (FileSplit split : SOURCE.split(file, maxBytes, context)) {
        try (BatchReader reader = SOURCE.open(split, input.schema(), context)) {
          for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
            all.appendRange(batch, 0, batch.size());
          }
        }
      }
    }
    return all;
  }

  static String rows(String ddl, Map<String, String> keys, Path... files) throws IOException {
    ColumnBatch batch = read(inspect(ddl, keys, files), keys, Long.MAX_VALUE);
    StringJoiner rows = new StringJoiner(" ");
    for (int row = 0; row < batch.size(); row++) {
      rows.add(Values.getRow(batch, row).toString());
    }
    return rows.toString();
  }
}
