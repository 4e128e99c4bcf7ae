package dev.writepath.executor.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import java.io.IOException;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Writes each row as Java prints a list, and throws in the steps that the option {@code fail}
 * names.
 */
public final class ListFormat implements FileFormat {
  @Override
  public OutputWriterFactory prepareWrite(StructType schema, FormatContext context) {
    String failing = context.options().find("fail").orElse("");
    return new OutputWriterFactory() {
      @Override
      public String fileExtension() {
        return ".list";
      }

      @Override
      public OutputWriter newInstance(Path path, TaskAttemptContext task) throws IOException {
        RecordingProtocol.failIfNamed("open", failing);
        return new Writer(path.getFileSystem(task.getConfiguration()).create(path, false), failing);
      }
    };
  }

  private record Writer(FSDataOutputStream out, String failing) implements OutputWriter {
    @Override
    public void write(ColumnBatch batch, int from, int to) throws IOException {
      RecordingProtocol.failIfNamed("write", failing);
      for (int row = from; row < to; row++) {
        out.write(Values.getRow(batch, row).toString().getBytes(UTF_8));
      }
    }

    @Override
    public long finish() throws IOException {
      RecordingProtocol.record("finish", failing);
      out.close();
      return out.getPos();
    }

    @Override
    public void abandon() throws IOException {
      out.close();
      RecordingProtocol.record("abandon", failing);
    }
  }
}
