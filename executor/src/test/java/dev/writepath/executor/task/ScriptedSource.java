package dev.writepath.executor.task;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.job.Condition;
import dev.writepath.job.TaskContext;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.SocketTimeoutException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;

/** Reads no file. Each word of the option {@code script} is a batch of one row, or a mishap. */
public final class ScriptedSource implements FileSource {
  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context) {
    throw new UnsupportedOperationException("Only a driver inspects");
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context) {
    Iterator<String> words =
        Stream.of(context.options().find("script").orElseThrow().split(" "))
            .filter(word -> !word.isEmpty())
            .iterator();
    ColumnBatch batch = new ColumnBatch(schema);
    return new BatchReader() {
      private long bytesRead;

      @Override
      public ColumnBatch next() throws IOException {
        if (!words.hasNext()) {
          return null;
        }
        String word = words.next();
        actOut(word);
        batch.clear();
        Values.appendRow(batch, parse(word, schema));
        bytesRead += word.length();
        return batch;
      }

      @Override
      public long bytesRead() {
        return bytesRead;
      }

      @Override
      public void close() {}
    };
  }

  private static void actOut(String word) throws IOException {
    switch (word) {
      case "TIMEOUT" -> throw new SocketTimeoutException("read timed out");
      case "MALFORMED" ->
          throw new WriteException(Condition.MALFORMED_RECORD_IN_PARSING, "Bad row.");
      case "ERROR" -> throw new OutOfMemoryError("scripted");
      case "KILL" -> {
        ((FakeTaskContext) TaskContext.current().orElseThrow()).killed = true;
        Thread.currentThread().interrupt();
        throw new InterruptedIOException("read interrupted");
      }
      default -> {}
    }
  }

  private static List<Object> parse(String row, StructType schema) {
    List<Object> values = new ArrayList<>();
    for (String text : row.split(",", -1)) {
      DataType type = schema.field(values.size()).type();
      if (text.equals("null")) {
        values.add(null);
      } else if (type == ScalarType.INT) {
        values.add(Integer.valueOf(text));
      } else {
        values.add(type == ScalarType.TIMESTAMP ? Instant.parse(text) : text);
      }
    }
    return values;
  }
}
