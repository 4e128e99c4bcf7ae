package dev.writepath.executor.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import dev.writepath.format.BadRow;
import dev.writepath.job.AttemptId;
import dev.writepath.job.DiskFault;
import dev.writepath.job.Locations;
import dev.writepath.proto.TaskOutput;
import dev.writepath.store.Durability;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** The rows that one attempt could not read, as JSON Lines. Created at the first of them. */
final class BadRowFile implements BadRow.Sink, Closeable {
  private static final int VERSION = 1;

  private final Path path;
  private final Configuration conf;
  private @Nullable JsonGenerator json;
  private long count;

  BadRowFile(Path folder, AttemptId attempt, Configuration conf) {
    this.path = new Path(folder, "attempt-" + attempt);
    this.conf = conf;
  }

  @Override
  public void accept(BadRow row) throws IOException {
    try {
      write(row);
    } catch (IOException e) {
      throw explained(e);
    }
  }

  private void write(BadRow row) throws IOException {
    if (json == null) {
      OutputStream out =
          Durability.syncingOnClose(conf, () -> path.getFileSystem(conf).create(path, false));
      json = new JsonFactory().createGenerator(out).setRootValueSeparator(null);
    }
    json.writeStartObject();
    json.writeNumberField("version", VERSION);
    json.writeStringField("file", Locations.show(row.file()));
    json.writeNumberField("line", row.line());
    json.writeStringField("column", row.column().isEmpty() ? null : row.column());
    json.writeStringField("reason", row.reason());
    String text = new String(row.text(), UTF_8);
    json.writeStringField("row", text);
    if (!Arrays.equals(text.getBytes(UTF_8), row.text())) {
      json.writeBinaryField("bytes", row.text());
    }
    json.writeEndObject();
    json.writeRaw('\n');
    count++;
  }

  void describe(TaskOutput.Builder output) {
    output.setBadRows(count).setBadRowsFile(path.getName());
  }

  @Override
  public void close() throws IOException {
    if (json != null) {
      try {
        json.close();
      } catch (IOException e) {
        throw explained(e);
      }
    }
  }

  /**
   * Names this file in a disk error, which the input's reader would otherwise report as its own.
   */
  private IOException explained(IOException failure) {
    Optional<DiskFault> fault = DiskFault.of(failure);
    if (fault.isPresent()) {
      throw fault.get().explain("Cannot save bad rows in " + Locations.show(path), failure);
    }
    return failure;
  }
}
