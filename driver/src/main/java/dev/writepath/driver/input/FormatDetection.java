package dev.writepath.driver.input;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Tells an input's format from its files' names. */
final class FormatDetection {
  private static final Map<String, String> BY_EXTENSION =
      Map.of(
          "csv", "csv", "tsv", "csv", "json", "json", "jsonl", "json", "ndjson", "json", "parquet",
          "parquet", "orc", "orc", "txt", "text");

  private FormatDetection() {}

  static String of(List<FileStatus> files) {
    Map<String, Path> examples = new TreeMap<>();
    files.forEach(file -> examples.putIfAbsent(byName(file.getPath()), file.getPath()));
    if (examples.size() > 1) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT,
          "The input mixes formats: %s. Name files of one format, or say which with --input-format."
              .formatted(
                  examples.entrySet().stream()
                      .map(
                          example -> Locations.show(example.getValue()) + " is " + example.getKey())
                      .collect(Collectors.joining(", "))));
    }
    return examples.keySet().stream().findAny().orElse("csv");
  }

  /** Looks from the right, since a codec's extension may follow the format's. */
  private static String byName(Path file) {
    String[] parts = file.getName().toLowerCase(Locale.ROOT).split("\\.", -1);
    for (int i = parts.length - 1; i > 0; i--) {
      String format = BY_EXTENSION.get(parts[i]);
      if (format != null) {
        return format;
      }
    }
    return "csv";
  }
}
