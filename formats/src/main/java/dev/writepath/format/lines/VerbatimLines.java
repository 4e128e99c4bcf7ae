package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.print.OutputCodec;
import dev.writepath.format.print.PrintingWriterFactory;
import dev.writepath.format.print.RowPrinter;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.IOUtils;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.jspecify.annotations.Nullable;

/**
 * Copies the lines of text files byte for byte, so that a compaction respells no value and needs to
 * know no dialect. A row is a line with its line feed. The name of a file tells its codec.
 *
 * <p>A quoted value may span lines, so a task has to write its rows to one file, in order.
 */
public final class VerbatimLines implements FileSource, FileFormat {
  public static final StructType SCHEMA = StructType.of(new Field("line", ScalarType.BINARY));

  /** Of a split: whether its first line is a header, which is no row. */
  public static final Setting<Boolean> HAS_HEADER = Setting.flag("writepath.hasHeader", false);

  /** Of a split: whether an earlier file has brought that header already. */
  public static final Setting<Boolean> DROPS_HEADER = Setting.flag("writepath.dropsHeader", false);

  private static final int BUFFER_BYTES = 256 << 10;

  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context) {
    return new Inspection(
        SCHEMA,
        files.stream().map(file -> FileSplit.whole(file, context.options())).toList(),
        List.of(),
        List.of());
  }

  @Override
  public Set<String> optionNames() {
    return Set.of("header");
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    InputStream stored = split.path().getFileSystem(context.conf()).open(split.path());
    try {
      Optional<InputCodec> codec = InputCodec.of(split.path(), Options.NONE);
      return new Lines(
          split,
          codec.isPresent() ? codec.get().decompress(new BufferedInputStream(stored)) : stored);
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(stored);
      throw e;
    }
  }

  @Override
  public OutputWriterFactory prepareWrite(StructType schema, FormatContext context) {
    return new OutputWriterFactory() {
      @Override
      public String fileExtension() {
        return "";
      }

      @Override
      public OutputWriter newInstance(Path path, TaskAttemptContext task) throws IOException {
        RowPrinter.Factory copy =
            out ->
                (batch, row) -> {
                  BytesVector lines = (BytesVector) batch.column(0);
                  out.write(lines.data(), lines.start(row), lines.length(row));
                };
        return new PrintingWriterFactory(
                "", codecOf(path, task.getConfiguration()), UTF_8, false, copy)
            .newInstance(path, task);
      }
    };
  }

  /**
   * What compresses a file of this name.
   *
   * @throws WriteException if that codec cannot be written
   */
  public static OutputCodec codecOf(Path file, Configuration conf) {
    return OutputCodec.of(
        Optional.of(InputCodec.of(file, Options.NONE).map(InputCodec::label).orElse("none")), conf);
  }

  private static final class Lines implements BatchReader {
    private final FileSplit split;
    private final InputStream text;
    private final ColumnBatch batch = new ColumnBatch(SCHEMA);
    private final byte[] buffer = new byte[BUFFER_BYTES];
    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private boolean inHeader;
    private boolean endsLine = true;
    private boolean ended;

    Lines(FileSplit split, InputStream text) {
      this.split = split;
      this.text = text;
      this.inHeader = split.options().get(HAS_HEADER);
    }

    @Override
    public @Nullable ColumnBatch next() throws IOException {
      batch.clear();
      while (batch.size() == 0 && !ended) {
        int length = text.readNBytes(buffer, 0, buffer.length);
        cut(length);
        if (length < buffer.length) {
          finish();
        }
      }
      return batch.size() == 0 ? null : batch;
    }

    @Override
    public long bytesRead() {
      return ended ? split.length() : 0;
    }

    @Override
    public void close() throws IOException {
      text.close();
    }

    private void cut(int length) {
      int start = 0;
      for (int at = 0; at < length; at++) {
        if (buffer[at] == '\n') {
          line.write(buffer, start, at + 1 - start);
          start = at + 1;
          endLine();
        }
      }
      line.write(buffer, start, length - start);
      endsLine = length == 0 ? endsLine : start == length;
    }

    /** A header that is kept travels with the first row, so that the count of rows is right. */
    private void endLine() {
      if (!inHeader) {
        addRow();
      } else if (split.options().get(DROPS_HEADER)) {
        line.reset();
      }
      inHeader = false;
    }

    private void finish() {
      ended = true;
      if (!endsLine) {
        throw Condition.UNSUPPORTED_FEATURE.error(
            "Cannot compact %s: it does not end in a line feed, so the next file's first row would join its last. Write the folder's rows to a new one with --target-file-size.",
            Locations.show(split.path()));
      }
      if (line.size() > 0) {
        addRow();
      }
    }

    private void addRow() {
      ((BytesVector) batch.column(0)).append(line.toByteArray(), 0, line.size());
      batch.setSize(batch.size() + 1);
      line.reset();
    }
  }
}
