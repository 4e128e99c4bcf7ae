package dev.writepath.format.lines;

import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.job.Options;
import dev.writepath.job.WriteException;
import dev.writepath.store.Parallel;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Settles how files are compressed and encoded, from their first bytes. Driver only. */
public final class TextFiles {
  public static final int SAMPLE_SIZE = 64 << 10;

  private static final Pattern SPARK_NAME =
      Pattern.compile("part-\\d{5,}-.*\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");

  private static final ByteOrderMark[] MARKS = {
    ByteOrderMark.UTF_32LE,
    ByteOrderMark.UTF_32BE,
    ByteOrderMark.UTF_8,
    ByteOrderMark.UTF_16LE,
    ByteOrderMark.UTF_16BE
  };

  /** Opening a file mostly waits for the store. */
  private static final int THREADS = 16;

  private TextFiles() {}

  /**
   * Looks at the beginning of a file.
   *
   * @throws WriteException if it is damaged there, is no text, or contradicts the given encoding
   */
  public static TextFile inspect(FileStatus file, FormatContext context) throws IOException {
    return inspect(file, context, SAMPLE_SIZE);
  }

  /** Like {@link #inspect(FileStatus, FormatContext)}, from {@code sampleSize} bytes. */
  public static TextFile inspect(FileStatus file, FormatContext context, int sampleSize)
      throws IOException {
    Options given = context.options();
    Head head = readHead(file, context, sampleSize);
    BinaryFiles.refuseKnown(file.getPath(), head.bytes);
    BOMInputStream bytes =
        BOMInputStream.builder().setByteArray(head.bytes).setByteOrderMarks(MARKS).get();
    ByteOrderMark mark = bytes.getBOM();
    InputEncoding encoding = InputEncoding.of(file.getPath(), mark, given);
    byte[] text = encoding.toUtf8(bytes).readAllBytes();
    if (mark == null && InputEncoding.given(given).isEmpty()) {
      BinaryFiles.refuseWideText(file.getPath(), text);
    }
    List<String> detected = new ArrayList<>();
    if (head.codec != null && given.find(InputCodec.OPTION.key()).isEmpty()) {
      detected.add("compression " + head.codec.label());
    }
    if (!encoding.isUtf8() && InputEncoding.given(given).isEmpty()) {
      detected.add("encoding " + encoding.charset().name());
    }
    if (mark != null) {
      detected.add("byte order mark");
    }
    Options settled = encoding.addTo(InputCodec.addTo(given, head.codec));
    return new TextFile(FileSplit.whole(file, settled), detected, text, head.isWhole);
  }

  /** Whether a file is named as Spark and writepath name theirs. */
  public static boolean isSparkOutput(Path file) {
    return SPARK_NAME.matcher(file.getName()).lookingAt();
  }

  /** Names the files of an input, to follow a noun: " (in/a.csv and 2 more files)". */
  public static String names(List<FileSplit> files) {
    return switch (files.size()) {
      case 0 -> "";
      case 1 -> " " + files.get(0).path();
      case 2 -> " (%s and %s)".formatted(files.get(0).path(), files.get(1).path());
      default -> " (%s and %d more files)".formatted(files.get(0).path(), files.size() - 1);
    };
  }

  /** Looks at several files at once. Results, and the failure if there is one, come in order. */
  public static <T> List<T> inspectEach(
      List<FileStatus> files, Parallel.Read<FileStatus, T> inspector) throws IOException {
    return new Parallel(THREADS).map(files, inspector);
  }

  private static Head readHead(FileStatus status, FormatContext context, int size)
      throws IOException {
    Options asStored = InputCodec.addTo(Options.NONE, null);
    try (InputFile file = new InputFile(FileSplit.whole(status, asStored), context.conf())) {
      byte[] stored = file.from(0).readNBytes(size);
      InputCodec codec = InputCodec.detect(file.path(), stored, context.options()).orElse(null);
      if (codec == null) {
        return new Head(null, stored, stored.length == status.getLen());
      }
      if (stored.length == 0) {
        throw DecompressedInput.damaged(file.path(), codec, new EOFException());
      }
      try (InputStream text = new DecompressedInput(file.path(), codec, file.from(0))) {
        return new Head(codec, text.readNBytes(size), text.read() < 0);
      }
    }
  }

  /** The first bytes of a file, after any decompression. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Head(@Nullable InputCodec codec, byte[] bytes, boolean isWhole) {}
}
