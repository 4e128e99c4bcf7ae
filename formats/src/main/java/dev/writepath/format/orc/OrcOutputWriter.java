package dev.writepath.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.FileFormat;
import dev.writepath.format.OutputWriter;
import java.io.IOException;
import java.nio.ByteBuffer;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.Writer;
import org.apache.orc.impl.PhysicalFsWriter;
import org.apache.orc.impl.WriterImpl;
import org.apache.orc.impl.writer.WriterEncryptionVariant;
import org.jspecify.annotations.Nullable;

/**
 * One ORC file.
 *
 * <p>orc-core gives each of a file's many streams a full compression buffer, which is most of what
 * a small file costs. So the first rows are held back, and a file that ends there gets small ones.
 */
final class OrcOutputWriter implements OutputWriter {
  private static final String VERSION_KEY = "org.apache.spark.version";
  private static final int SMALL_FILE_BYTES = 64 << 10;
  private static final int LEAST_BUFFER_BYTES = 4 << 10;

  private final Path path;
  private final FSDataOutputStream stream;
  private final OrcFile.WriterOptions options;
  private final StripeMemory memory = new StripeMemory();
  private final OrcSerializer serializer;
  private final ColumnBatch firstRows;

  /** Null while the first rows are held back. */
  private @Nullable Writer writer;

  /** Takes over the stream and the options. */
  OrcOutputWriter(
      OrcOutputWriterFactory job,
      Path path,
      FSDataOutputStream stream,
      OrcFile.WriterOptions options) {
    this.path = path;
    this.stream = stream;
    this.options =
        options.memory(memory).stripeSize(Math.min(options.getStripeSize(), memory.limit()));
    serializer =
        new OrcSerializer(options.getSchema(), options.getProlepticGregorian(), job::onChange);
    firstRows = new ColumnBatch(job.schema);
  }

  /** A writer on a stream of ours, because orc-core has no way to let go of one that it opened. */
  static Writer writerOn(FSDataOutputStream stream, Path path, OrcFile.WriterOptions options)
      throws IOException {
    options.physicalWriter(new PhysicalFsWriter(stream, options, new WriterEncryptionVariant[0]));
    // Given a physical writer, orc-core has no use for a file system.
    return new WriterImpl(null, path, options);
  }

  @Override
  public void write(ColumnBatch batch, int from, int to) throws IOException {
    if (writer == null && firstRows.bytesUsed() + batch.bytesUsed(from, to) <= SMALL_FILE_BYTES) {
      firstRows.appendRange(batch, from, to);
    } else {
      encode(start(), batch, from, to);
    }
  }

  @Override
  public long measure() throws IOException {
    // orc-core has no other way to end a stripe. The footer is small, and readers never see it.
    return start().writeIntermediateFooter();
  }

  @Override
  public long finish() throws IOException {
    if (writer == null && !options.isEnforceBufferSize()) {
      int enough = Math.max(LEAST_BUFFER_BYTES, Integer.highestOneBit((int) firstRows.bytesUsed()));
      options.bufferSize(Math.min(options.getBufferSize(), enough));
    }
    start().close();
    return stream.getPos();
  }

  @Override
  public void abandon() throws IOException {
    memory.removeWriter(path);
    try (stream) {
      // Abort and do not close, since closing would complete the upload to an object store.
      if (stream.hasCapability(StreamCapabilities.ABORTABLE_STREAM)) {
        stream.abort();
      }
    }
  }

  private Writer start() throws IOException {
    if (writer == null) {
      writer = writerOn(stream, path, options);
      writer.addUserMetadata(
          VERSION_KEY, ByteBuffer.wrap(FileFormat.SPARK_VERSION.getBytes(UTF_8)));
      encode(writer, firstRows, 0, firstRows.size());
    }
    return writer;
  }

  /** A stripe can end only between two of orc-core's batches, so those are kept short. */
  private void encode(Writer target, ColumnBatch batch, int from, int to) throws IOException {
    long bytesPerRow = 1 + batch.bytesUsed(from, to) / Math.max(1, to - from);
    long rowsThatFit = Math.max(1, memory.limit() / 4 / bytesPerRow);
    int step = (int) Math.min(VectorizedRowBatch.DEFAULT_SIZE, rowsThatFit);
    for (int row = from; row < to; row += step) {
      target.addRowBatch(serializer.serialize(batch, row, Math.min(to, row + step)));
    }
  }
}
