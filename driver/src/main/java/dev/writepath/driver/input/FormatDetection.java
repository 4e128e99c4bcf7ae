package dev.writepath.driver.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.FormatContext;
import dev.writepath.format.csv.CsvFileSource;
import dev.writepath.format.lines.BinaryFiles;
import dev.writepath.format.lines.TextFile;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Tells an input's format from its files' first bytes and names. */
public final class FormatDetection {
  private static final Map<String, String> BY_EXTENSION =
      Map.of(
          "csv", "csv", "tsv", "csv", "json", "json", "jsonl", "json", "ndjson", "json", "parquet",
          "parquet", "orc", "orc", "txt", "text");

  /** The magic, and then a byte that text would not have there. */
  private static final Pattern PARQUET =
      Pattern.compile("PAR[1E].{0,12}[\\x00-\\x08\\x15]", Pattern.DOTALL);

  private static final Pattern ORC = Pattern.compile("ORC.{0,60}[\\x00-\\x08]", Pattern.DOTALL);
  private static final int MAGIC_REACH = 64;

  /** An object or an array of them. A bracket alone also starts log lines and column names. */
  private static final Pattern JSON =
      Pattern.compile("\\s*+(\\[\\s*+)?\\{\\s*+([\"'}]|\\w++\\s*+:)|\\s*+\\[\\s*+]\\s*+$");

  private FormatDetection() {}

  /**
   * @param options the reader's, which may say how the files are compressed and encoded
   * @throws WriteException if the files are of several formats, or one is of none that can be read
   */
  static String of(List<FileStatus> files, Configuration conf, Options options) throws IOException {
    FormatContext context = new FormatContext(options, Settings.NONE, conf);
    List<FileStatus> filled = files.stream().filter(file -> file.getLen() > 0).toList();
    List<FileStatus> telling = filled.isEmpty() ? files : filled;
    List<Optional<String>> formats = TextFiles.inspectEach(telling, file -> of(file, context));
    Map<String, Path> examples = new TreeMap<>();
    for (int i = 0; i < telling.size(); i++) {
      Path file = telling.get(i).getPath();
      formats.get(i).ifPresent(format -> examples.putIfAbsent(format, file));
    }
    if (examples.size() > 1) {
      throw Condition.INVALID_ARGUMENT.error(
          "The input mixes formats: %s. Name files of one format, or say which with --input-format.",
          examples.entrySet().stream()
              .map(example -> Locations.show(example.getValue()) + " is " + example.getKey())
              .collect(Collectors.joining(", ")));
    }
    return examples.keySet().stream()
        .findAny()
        .or(() -> files.stream().findFirst().flatMap(file -> byName(file.getPath())))
        .orElse("csv");
  }

  /** The format of a file that a job wrote. Empty unless its name or its magic bytes tell. */
  public static Optional<String> ofDataFile(FileStatus file, Configuration conf)
      throws IOException {
    Optional<String> named = byName(file.getPath());
    return named.isPresent() || file.getLen() == 0 ? named : byMagic(file, conf);
  }

  /** Empty for a file without text, which any format can read. */
  private static Optional<String> of(FileStatus file, FormatContext context) throws IOException {
    Optional<String> named = byName(file.getPath());
    if (named.isPresent() && TextFiles.isSparkOutput(file.getPath())) {
      return named;
    }
    Optional<String> binary = byMagic(file, context.conf());
    if (binary.isPresent()) {
      return binary;
    }
    if (named.filter(Set.of("parquet", "orc")::contains).isPresent()) {
      // Trust the extension: the file is probably damaged, and its reader will say how.
      return named;
    }
    TextFile text = TextFiles.inspect(file, context);
    BinaryFiles.requireText(text);
    String sample = new String(text.sample(), UTF_8);
    if (sample.isBlank() && !named.equals(Optional.of("text"))) {
      return Optional.empty();
    }
    if (JSON.matcher(sample).lookingAt()) {
      return Optional.of("json");
    }
    boolean isMisnamed =
        named.equals(Optional.of("text"))
            || (named.equals(Optional.of("json")) && Character.isLetter(sample.strip().charAt(0)));
    return Optional.of(isMisnamed && CsvFileSource.isDelimited(text) ? "csv" : named.orElse("csv"));
  }

  private static Optional<String> byMagic(FileStatus file, Configuration conf) throws IOException {
    try (InputStream input = file.getPath().getFileSystem(conf).open(file.getPath())) {
      String start = new String(input.readNBytes(MAGIC_REACH), ISO_8859_1);
      return PARQUET.matcher(start).lookingAt()
          ? Optional.of("parquet")
          : Optional.of("orc").filter(orc -> ORC.matcher(start).lookingAt());
    }
  }

  /** Looks from the right, since a codec's extension may follow the format's. */
  public static Optional<String> byName(Path file) {
    String[] parts = file.getName().toLowerCase(Locale.ROOT).split("\\.", -1);
    for (int i = parts.length - 1; i > 0; i--) {
      String format = BY_EXTENSION.get(parts[i]);
      if (format != null) {
        return Optional.of(format);
      }
    }
    return Optional.empty();
  }
}
