package dev.writepath.format.print;

import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import java.io.IOException;
import java.nio.charset.Charset;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * Opens the text files of one job.
 *
 * @param extension without its dot, and without the codec's
 * @param lossless whether a character that {@code charset} lacks is an error, and not a {@code ?}
 */
public record PrintingWriterFactory(
    String extension,
    OutputCodec codec,
    Charset charset,
    boolean lossless,
    RowPrinter.Factory printers)
    implements OutputWriterFactory {
  @Override
  public String fileExtension() {
    return "." + extension + codec.extension();
  }

  @Override
  public OutputWriter newInstance(Path path, TaskAttemptContext context) throws IOException {
    return new PrintingWriter(this, path, context.getConfiguration());
  }
}
