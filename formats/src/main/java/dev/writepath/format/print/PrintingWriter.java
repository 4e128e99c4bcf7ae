package dev.writepath.format.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.value.TextBuffer;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.Charset;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** One text file. Rows gather as UTF-8, and pass through the encoding and the codec in runs. */
final class PrintingWriter implements OutputWriter {
  private static final int RUN_BYTES = 64 << 10;

  private final TextBuffer buffer = new TextBuffer();
  private final RowPrinter printer;
  private final Path path;
  private final Charset charset;
  private final FSDataOutputStream file;
  private final OutputStream compressed;
  private final @Nullable Writer encoded;
  private final @Nullable EncodingCheck check;
  private boolean warned;

  PrintingWriter(PrintingWriterFactory factory, Path path, Configuration conf) throws IOException {
    this.path = path;
    charset = factory.charset();
    printer = factory.printers().start(buffer);
    check = factory.lossless() && !charset.contains(UTF_8) ? new EncodingCheck(charset) : null;
    if (check != null) {
      check.checkStart(buffer);
    }
    file = path.getFileSystem(conf).create(path, /* overwrite= */ false);
    try {
      compressed = factory.codec().compress(file);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(file);
      throw e;
    }
    encoded = charset.equals(UTF_8) ? null : new OutputStreamWriter(compressed, charset);
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws IOException {
    for (int row = from; row < to; row++) {
      int start = buffer.size();
      printer.print(batch, row);
      if (check != null) {
        check.checkRow(buffer, start, batch, row);
      }
      if (buffer.size() >= RUN_BYTES) {
        drain();
      }
    }
  }

  @Override
  public long measure() throws IOException {
    drain();
    return file.getPos();
  }

  @Override
  public long finish() throws IOException {
    drain();
    if (encoded != null) {
      encoded.close();
    } else {
      compressed.close();
    }
    return file.getPos();
  }

  @Override
  public void abandon() throws IOException {
    try (file) {
      // Abort and do not close, since closing would complete the upload to an object store.
      if (file.hasCapability(StreamCapabilities.ABORTABLE_STREAM)) {
        file.abort();
      }
    }
  }

  private void drain() throws IOException {
    if (encoded != null) {
      String text = buffer.toString();
      warnOfLoss(text);
      encoded.write(text);
    } else {
      compressed.write(buffer.bytes(), 0, buffer.size());
    }
    buffer.truncate(0);
  }

  private void warnOfLoss(String text) {
    if (check == null
        && !warned
        && !charset.contains(UTF_8)
        && !charset.newEncoder().canEncode(text)) {
      warned = true;
      LoggerFactory.getLogger(PrintingWriter.class)
          .warn(
              "{} has '?' for the characters that {} lacks. Use the encoding UTF-8 to keep them.",
              path.getName(),
              charset);
    }
  }
}
