package dev.writepath.driver.compact;

import static java.util.Objects.requireNonNull;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.driver.input.FormatDetection;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputHost;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.FileGroup;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The compaction of a folder, as a write. Each row carries the number of its file's group, which
 * names the folder and the bucket that the file was in. So no folder's name is parsed and spelt
 * anew, and no row is hashed again.
 *
 * @param request has the format and the options under which new files are like the old
 * @param files those that are read, and so replaced
 */
public record Rewrite(
    WriteRequest request, Input input, List<FileGroup> groups, List<FileStatus> files) {
  /** The last column of the input. */
  public static final StructType GROUP =
      StructType.of(new Field("writepath_file_group", ScalarType.INT));

  private static final Pattern BUCKET = Pattern.compile("(_\\d{5,9})\\.c\\d{3,}");

  /**
   * Empty if there is nothing to gather.
   *
   * @throws WriteException if the files cannot be rewritten unchanged
   */
  public static Optional<Rewrite> plan(
      Path folder, List<FileStatus> listed, WriteRequest request, InputHost host)
      throws IOException {
    Map<String, List<FileStatus>> byFormat = new TreeMap<>();
    for (FileStatus file : listed) {
      FormatDetection.ofDataFile(file, host.conf())
          .or(
              () ->
                  Optional.of("csv")
                      .filter(anyExtension -> TextFiles.isSparkOutput(file.getPath())))
          .filter(format -> !format.equals("text") || TextFiles.isSparkOutput(file.getPath()))
          .ifPresent(
              format -> byFormat.computeIfAbsent(format, first -> new ArrayList<>()).add(file));
    }
    if (byFormat.size() > 1) {
      throw refusal(
          folder,
          "its files have several formats: %s. Keep each format in a folder of its own."
              .formatted(String.join(", ", byFormat.keySet())));
    }
    if (byFormat.isEmpty()) {
      return Optional.empty();
    }
    String format = byFormat.keySet().iterator().next();
    List<FileStatus> files = requireNonNull(byFormat.get(format));
    SmallFiles small = new SmallFiles(request.targetFileSize().orElse(SmallFiles.DEFAULT_TARGET));
    return format.equals("parquet") || format.equals("orc")
        ? new ColumnarRewrite(folder, format, request, host).plan(files, small)
        : new TextRewrite(folder, format, request, host).plan(files, small);
  }

  /** The folder and the bucket of a file under {@code folder}. */
  static FileGroup groupOf(Path folder, FileStatus file) {
    Deque<String> names = new ArrayDeque<>();
    for (Path up = file.getPath().getParent(); up.depth() > folder.depth(); up = up.getParent()) {
      names.addFirst(up.getName());
    }
    Matcher bucket = BUCKET.matcher(file.getPath().getName());
    return FileGroup.newBuilder()
        .setFolder(String.join("/", names))
        .setBucket(bucket.find() ? bucket.group(1) : "")
        .build();
  }

  static WriteException refusal(Path folder, String problem) {
    return Condition.UNSUPPORTED_FEATURE.error(
        "Cannot compact %s: %s", Locations.show(folder), problem);
  }
}
