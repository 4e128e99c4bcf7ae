package dev.writepath.driver.compact;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.writepath.driver.destination.CsvHeaders;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputHost;
import dev.writepath.driver.input.Typing;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.lines.InputEncoding;
import dev.writepath.format.lines.TextFile;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.format.lines.VerbatimLines;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.FileScan;
import dev.writepath.proto.FileGroup;
import dev.writepath.text.Amounts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Plans the compaction of CSV, JSON or text files. They are joined whole, as {@link VerbatimLines},
 * since reading them as rows would respell values. A task writes one file.
 */
record TextRewrite(Path folder, String format, WriteRequest request, InputHost host) {
  private static final Pattern EXTENSION = Pattern.compile("[-.]c\\d{3,}(\\..+)$");

  /** Files that may be joined. */
  private record Kind(FileGroup group, String header) {}

  Optional<Rewrite> plan(List<FileStatus> all, SmallFiles small) throws IOException {
    if (!request.columnTypes().isEmpty()) {
      throw Rewrite.refusal(
          folder,
          "%s files store no types. Leave out --column-type here, and give it where they are read."
              .formatted(format));
    }
    Map<FileGroup, List<FileStatus>> groups = byGroup(all);
    groups.values().removeIf(files -> small.packed(files, FileStatus::getLen).isEmpty());
    List<FileStatus> candidates = groups.values().stream().flatMap(List::stream).toList();
    Map<Path, String> headers = headers(candidates);
    Map<Kind, List<FileStatus>> kinds = new LinkedHashMap<>();
    groups.forEach(
        (group, files) ->
            files.forEach(
                file ->
                    kinds
                        .computeIfAbsent(
                            new Kind(group, headers.getOrDefault(file.getPath(), "")),
                            first -> new ArrayList<>())
                        .add(file)));

    List<FileGroup> outputs = new ArrayList<>();
    List<List<FileSplit>> tasks = new ArrayList<>();
    List<FileStatus> read = new ArrayList<>();
    kinds.forEach(
        (kind, files) -> {
          for (List<FileStatus> bin : small.packed(files, FileStatus::getLen)) {
            // Refuses a codec that cannot be written, before anything changes.
            var unused = VerbatimLines.codecOf(bin.get(0).getPath(), host.conf());
            tasks.add(task(bin, outputs.size(), !kind.header().isEmpty()));
            outputs.add(kind.group());
            read.addAll(bin);
          }
        });
    if (read.isEmpty()) {
      return Optional.empty();
    }
    String verbatim = VerbatimLines.class.getName();
    Input input =
        new Input(
            new FileScan(verbatim, VerbatimLines.SCHEMA, Rewrite.GROUP),
            Typing.GIVEN,
            tasks,
            List.of(folder),
            Optional.empty());
    WriteRequest.Builder write =
        WriteRequest.from()
            .format(verbatim)
            .mode(request.mode())
            // A task that may keep files open does not sort its rows.
            .conf("spark.sql.maxConcurrentOutputFileWriters", "2");
    return Optional.of(new Rewrite(write.to(request.output()), input, outputs, read));
  }

  /**
   * Other files may have titles or dialects of their own, and are read differently under our names.
   */
  private Map<FileGroup, List<FileStatus>> byGroup(List<FileStatus> all) {
    Map<FileGroup, List<FileStatus>> groups = new LinkedHashMap<>();
    List<String> others = new ArrayList<>();
    for (FileStatus file : all) {
      Matcher extension = EXTENSION.matcher(file.getPath().getName());
      if (TextFiles.isSparkOutput(file.getPath()) && extension.find()) {
        FileGroup group =
            Rewrite.groupOf(folder, file).toBuilder().setExtension(extension.group(1)).build();
        groups.computeIfAbsent(group, first -> new ArrayList<>()).add(file);
      } else {
        others.add(Locations.show(file.getPath()));
      }
    }
    if (!others.isEmpty()) {
      host.warn(
          "Left alone: %s that neither Spark nor writepath wrote, such as %s. To gather such files, write their rows to a new folder with --target-file-size."
              .formatted(Amounts.count(others.size(), "file"), others.get(0)));
    }
    return groups;
  }

  /** The header of each file that has one. */
  private Map<Path, String> headers(List<FileStatus> files) throws IOException {
    FormatContext context = new FormatContext(Options.NONE, host.settings(), host.conf());
    List<String> lines =
        TextFiles.inspectEach(files, file -> firstLine(TextFiles.inspect(file, context)));
    Map<Path, String> headers = new HashMap<>();
    Map<String, FileStatus> largest = new LinkedHashMap<>();
    for (int i = 0; i < files.size(); i++) {
      if (!lines.get(i).isEmpty()) {
        headers.put(files.get(i).getPath(), lines.get(i));
        largest.merge(
            lines.get(i),
            files.get(i),
            (one, other) -> other.getLen() > one.getLen() ? other : one);
      }
    }
    if (!format.equals("csv")
        || largest.isEmpty()
        || !CsvHeaders.arePresent(
            folder,
            Stream.concat(largest.values().stream(), files.stream()).distinct().toList(),
            context.with(request.options()))) {
      return Map.of();
    }
    for (String header : largest.keySet()) {
      if (!header.endsWith("\n") || header.chars().filter(c -> c == '"').count() % 2 != 0) {
        throw Rewrite.refusal(
            folder,
            "its header is not one short line. Write its rows to a new folder with --target-file-size.");
      }
    }
    return headers;
  }

  private String firstLine(TextFile file) {
    if (InputEncoding.of(file.split().options()).charset().name().matches(".*UTF-(16|32).*")) {
      throw Rewrite.refusal(
          folder,
          "files in UTF-16 or UTF-32 cannot be joined. Write its rows to a new folder with --target-file-size.");
    }
    String sample = new String(file.sample(), ISO_8859_1);
    int end = sample.indexOf('\n');
    return end < 0 ? sample : sample.substring(0, end + 1);
  }

  private static List<FileSplit> task(List<FileStatus> files, int group, boolean hasHeader) {
    List<FileSplit> splits = new ArrayList<>();
    for (FileStatus file : files) {
      splits.add(
          FileSplit.whole(file, Options.NONE)
              .withOption(FileScan.FILE_GROUP, Integer.toString(group))
              .withOption(VerbatimLines.HAS_HEADER.key(), Boolean.toString(hasHeader))
              .withOption(VerbatimLines.DROPS_HEADER.key(), Boolean.toString(!splits.isEmpty())));
    }
    return splits;
  }
}
