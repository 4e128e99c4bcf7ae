package dev.writepath.driver.destination;

import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.driver.input.FormatDetection;
import dev.writepath.format.FormatContext;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.layout.PartitionDiscovery;
import dev.writepath.layout.PartitionTransform;
import java.io.IOException;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * What a folder holds.
 *
 * @param partitions the partition columns, outermost first and spelt as the folders spell them
 * @param derivable those of them that have the name and the values of a unit of time
 */
record FolderContents(
    String format,
    InferredTypes partitions,
    Map<String, PartitionTransform.Term> derivable,
    FileColumns columns) {
  /** The writer's options that a reader needs too. */
  private static final List<String> DIALECT =
      List.of(
          "sep",
          "delimiter",
          "quote",
          "escape",
          "encoding",
          "charset",
          "nullValue",
          "dateFormat",
          "timestampFormat",
          "timestampNTZFormat",
          "timeZone");

  /**
   * Empty if the folder has no file of a known format.
   *
   * @param context has the options of the write
   * @throws WriteException if the files disagree with each other, or cannot be read
   */
  static Optional<FolderContents> read(FileSample sample, FormatContext context)
      throws IOException {
    List<FileStatus> files = sample.onePerJob();
    Optional<String> format = format(sample.folder(), files, context);
    if (format.isEmpty()) {
      return Optional.empty();
    }
    InferredTypes partitions = partitions(sample, context);
    try {
      FileColumns columns = columns(sample.folder(), format.get(), files, context);
      return Optional.of(
          new FolderContents(
              format.get(), partitions, derivable(sample, partitions, columns), columns));
    } catch (WriteException e) {
      throw Mismatch.unknown(sample.folder(), e.getMessage().replace("--input-option", "--option"));
    }
  }

  /** Empty for a file that neither its name nor its first bytes show to be data. */
  static Optional<String> formatOf(FileStatus file, FormatContext context) throws IOException {
    Optional<String> ownExtension =
        context.options().find("extension").filter(name -> hasExtension(file.getPath(), name));
    return ownExtension.isPresent()
        ? Optional.of("csv")
        : FormatDetection.ofDataFile(file, context.conf());
  }

  /** The context in which to read files that were written in {@code context}. */
  static FormatContext forReading(FormatContext context) {
    Map<String, String> options = new HashMap<>();
    DIALECT.forEach(name -> context.options().find(name).ifPresent(it -> options.put(name, it)));
    // A reader takes every usual line end without being told.
    context
        .options()
        .find("lineSep")
        .filter(end -> !end.isBlank())
        .ifPresent(end -> options.put("lineSep", end));
    return context.with(Options.of(options));
  }

  private static boolean hasExtension(Path file, String extension) {
    return (file.getName() + ".").contains("." + extension + ".");
  }

  private static Optional<String> format(Path folder, List<FileStatus> files, FormatContext context)
      throws IOException {
    Map<String, String> examples = new TreeMap<>();
    for (FileStatus file : files) {
      formatOf(file, context).ifPresent(name -> examples.put(name, file.getPath().getName()));
    }
    if (examples.size() > 1) {
      throw Mismatch.unknown(
          folder,
          "Its files have several formats: %s. Keep each format in a folder of its own."
              .formatted(String.join(", ", examples.values())));
    }
    return examples.keySet().stream().findAny();
  }

  private static FileColumns columns(
      Path folder, String format, List<FileStatus> files, FormatContext writing)
      throws IOException {
    FormatContext context = forReading(writing);
    if (files.get(0).getLen() == 0) {
      return FileColumns.UNKNOWN;
    }
    return switch (format) {
      case "csv" -> CsvColumns.read(folder, files, context, writing.options());
      case "json" -> JsonColumns.read(folder, files, context);
      case "text" -> FileColumns.UNKNOWN;
      default ->
          new StoredColumns(
              folder,
              Formats.source(format).inspect(files, Optional.empty(), context),
              context.settings().get(Settings.CASE_SENSITIVE));
    };
  }

  private static InferredTypes partitions(FileSample sample, FormatContext context) {
    Path newest = sample.files().get(0).getPath();
    List<String> names = List.copyOf(PartitionDiscovery.valuesOf(newest, sample.folder()).keySet());
    Map<String, Set<String>> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Path file : sample.files().stream().map(FileStatus::getPath).toList()) {
      Map<String, @Nullable String> values = PartitionDiscovery.valuesOf(file, sample.folder());
      if (!values.keySet().toString().equalsIgnoreCase(names.toString())) {
        throw Mismatch.unknown(
            sample.folder(),
            "%s and %s lie under different partition columns. Keep each layout in a folder of its own."
                .formatted(Locations.show(newest), Locations.show(file)));
      }
      values.forEach(
          (name, text) -> {
            if (text != null) {
              texts.computeIfAbsent(name, first -> new TreeSet<>()).add(text);
            }
          });
    }
    ZoneId zone = context.options().timeZone(context.settings());
    List<Field> columns =
        names.stream()
            .map(name -> new Field(name, typeOf(texts.getOrDefault(name, Set.of()), zone)))
            .toList();
    Set<String> untyped =
        columns.stream()
            .filter(column -> !texts.containsKey(column.name()))
            .map(Field::quotedName)
            .collect(Collectors.toSet());
    return new InferredTypes(sample.folder(), new StructType(columns), untyped);
  }

  private static Map<String, PartitionTransform.Term> derivable(
      FileSample sample, InferredTypes partitions, FileColumns columns) {
    Map<String, PartitionTransform.Term> terms = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (String name : partitions.schema().names()) {
      if (!columns.holds(name)) {
        PartitionTransform.behind(name).ifPresent(term -> terms.put(name, term));
      }
    }
    for (FileStatus file : sample.files()) {
      PartitionDiscovery.valuesOf(file.getPath(), sample.folder())
          .forEach(
              (name, text) -> {
                PartitionTransform.Term term = terms.get(name);
                if (term != null && text != null && !term.transform().couldGive(text)) {
                  terms.remove(name);
                }
              });
    }
    return terms;
  }

  /** Other writers put {@code size=2} beside {@code size=2.5}. But 1.10 beside 1.1 is a version. */
  private static DataType typeOf(Set<String> texts, ZoneId zone) {
    DataType type = PartitionDiscovery.inferType(texts, zone);
    List<DataType> plainNumbers = List.of(ScalarType.INT, ScalarType.DOUBLE);
    boolean areNumbers =
        type == ScalarType.STRING
            && !texts.isEmpty()
            && texts.stream()
                .allMatch(
                    text ->
                        plainNumbers.contains(PartitionDiscovery.inferType(Set.of(text), zone)));
    return areNumbers ? ScalarType.DOUBLE : type;
  }
}
