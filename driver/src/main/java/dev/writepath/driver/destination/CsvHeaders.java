package dev.writepath.driver.destination;

import dev.writepath.format.FormatContext;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Tells whether a folder's CSV files begin with a header. A wrong answer would have a compaction
 * drop rows or turn headers into rows, so where the files leave it open the user has to say.
 */
public final class CsvHeaders {
  private static final Setting<Boolean> HEADER = Setting.flag("header", false);

  private CsvHeaders() {}

  /**
   * @param files the most telling first, since only a few are read
   * @param context has the options of the compaction
   * @throws WriteException if neither the files nor the options tell
   */
  public static boolean arePresent(Path folder, List<FileStatus> files, FormatContext context)
      throws IOException {
    if (context.options().find(HEADER.key()).isPresent()) {
      return context.options().get(HEADER);
    }
    Set<Boolean> answers = new HashSet<>();
    for (FileStatus file : files.subList(0, Math.min(files.size(), FileSample.FILES_READ))) {
      hasHeader(folder, file, context).ifPresent(answers::add);
    }
    if (answers.size() != 1) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "Cannot compact %s: its files do not show whether their first line is a header or a row. Give --option header=true or --option header=false.",
          Locations.show(folder));
    }
    return answers.contains(true);
  }

  /** Words above numbers or dates are a header, and a number or a date among its like is not. */
  private static Optional<Boolean> hasHeader(Path folder, FileStatus file, FormatContext context)
      throws IOException {
    List<Boolean> typedBelow;
    List<Boolean> typedThroughout;
    try {
      typedThroughout = typedColumns(folder, file, context, "false");
      if (typedThroughout.contains(true)) {
        return Optional.of(false);
      }
      typedBelow = typedColumns(folder, file, context, "true");
    } catch (WriteException unreadableThatWay) {
      return Optional.empty();
    }
    return typedBelow.contains(true) ? Optional.of(true) : Optional.empty();
  }

  private static List<Boolean> typedColumns(
      Path folder, FileStatus file, FormatContext context, String header) throws IOException {
    InferredTypes types =
        InferredTypes.ofRows(
            folder,
            Formats.source("csv"),
            List.of(file),
            context.with(Options.NONE.with(HEADER.key(), header)));
    return types.schema().fields().stream()
        .map(column -> types.hasValues(column) && !types.isText(column))
        .toList();
  }
}
