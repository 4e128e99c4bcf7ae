package dev.writepath.driver.destination;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Schemas;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.Buckets;
import dev.writepath.layout.PartitionTransform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Fits an append or a dynamic overwrite to what its folder holds. What the request leaves out is
 * adopted, and what contradicts the folder is refused.
 */
public final class FolderFit {
  /** Without it, only the buckets are checked, as in Spark. */
  static final Setting<Boolean> CHECKS = Setting.flag("writepath.output.checkDestination", true);

  /** A job that replaces files beside this one may take those of the sample away. */
  private static final int LOOKS = 5;

  private static final Set<String> KNOWN_FORMATS = Set.of("parquet", "orc", "csv", "json", "text");

  private final FileSample sample;
  private final Optional<FolderContents> contents;
  private final WriteRequest request;
  private final FormatContext context;

  /**
   * A write as its folder needs it.
   *
   * @param schema the columns to write, partition columns included
   * @param filesHoldPartitions whether the files have the partition columns too
   */
  public record Fitted(WriteRequest request, StructType schema, boolean filesHoldPartitions) {
    /** A write that meets no rows, and so stays as it is. */
    public static Fitted asGiven(WriteRequest request, StructType schema) {
      return new Fitted(request, schema, false);
    }
  }

  private FolderFit(FileSample sample, WriteRequest given, FormatContext context)
      throws IOException {
    this.sample = sample;
    this.context = context;
    boolean checks = isChecked(context.settings()) && KNOWN_FORMATS.contains(formatOf(given));
    this.contents = checks ? FolderContents.read(sample, context) : Optional.empty();
    this.request = contents.map(held -> adoptLayout(given, held)).orElse(given);
  }

  /** Whether a write looks at what its destination holds, which Spark's does not. */
  public static boolean isChecked(Settings settings) {
    return settings.get(CHECKS);
  }

  /**
   * Looks at {@code folder}, which need not exist.
   *
   * @param context has the options of the write
   * @throws WriteException if the request names another format or other partition columns
   */
  public static FolderFit of(Path folder, WriteRequest request, FormatContext context)
      throws IOException {
    FileSystem fs = folder.getFileSystem(context.conf());
    FileSample sample = FileSample.of(fs, folder);
    for (int look = 1; ; look++) {
      try {
        return new FolderFit(sample, request, context);
      } catch (IOException | WriteException e) {
        FileSample later = FileSample.of(fs, folder);
        if (look == LOOKS || later.equals(sample)) {
          throw e;
        }
        sample = later;
      }
    }
  }

  /** The request, with the folder's format and partition columns. */
  public WriteRequest request() {
    return request;
  }

  /** The types with which to parse text whose columns would otherwise be {@code inferred}. */
  public StructType preferredTypes(StructType inferred) {
    if (contents.isEmpty() || replacesAll()) {
      return StructType.of();
    }
    FolderContents held = contents.get();
    List<Field> types = new ArrayList<>(held.columns().preferredTypes(forFiles(inferred)).fields());
    for (Field column : held.partitions().schema().fields()) {
      if (held.partitions().isText(column) || InferredTypes.isNumber(column.type())) {
        types.add(column);
      }
    }
    return new StructType(types);
  }

  /**
   * Settles the columns to write, and the options that depend on them.
   *
   * @throws WriteException if the input's columns contradict the folder's
   */
  public Fitted fit(Incoming input, Consumer<String> warn) {
    if (contents.isEmpty() || replacesAll()) {
      return Fitted.asGiven(request, input.schema());
    }
    FolderContents held = contents.get();
    List<String> terms =
        request.partitionBy().stream().map(term -> derivedIfMissing(term, input, held)).toList();
    List<Field> partitions = partitionColumns(input, held, terms);
    Incoming forFiles = input.with(forFiles(input.schema()));
    WriteRequest.Builder adopted = request.toBuilder().partitionBy(terms);
    held.columns().adopt(request.options(), forFiles.schema()).asMap().forEach(adopted::option);
    List<Field> columns = new ArrayList<>(held.columns().fit(forFiles, warn).fields());
    if (!filesHoldPartitions()) {
      columns.addAll(partitions);
    }
    return new Fitted(adopted.to(request.output()), new StructType(columns), filesHoldPartitions());
  }

  /**
   * Refuses other buckets than the folder's files are in.
   *
   * @param columns those that the new files hold, which {@code buckets} counts in
   */
  public void checkBuckets(StructType columns, Optional<Buckets> buckets) throws IOException {
    if (!replacesAll()) {
      new BucketCheck(sample, columns, context).check(buckets);
    }
  }

  /**
   * Whether a write that was fitted to this look at the folder fits what the folder holds now.
   *
   * @param columns those that the new files hold, which {@code buckets} counts in
   */
  public boolean stillFits(
      Fitted write, Incoming input, StructType columns, Optional<Buckets> buckets)
      throws IOException {
    Path folder = sample.folder();
    FileSample later = FileSample.of(folder.getFileSystem(context.conf()), folder);
    if (later.equals(sample)) {
      return true;
    }
    WriteRequest written = write.request();
    try {
      FolderFit now = new FolderFit(later, written, context.with(written.options()));
      now.checkBuckets(columns, buckets);
      Fitted needed = now.fit(input.with(write.schema()), warning -> {});
      return formatOf(needed.request()).equals(formatOf(written))
          && needed.request().options().equals(written.options())
          && needed.request().partitionBy().equals(written.partitionBy())
          && now.forFiles(needed.schema()).equals(columns);
    } catch (WriteException contradiction) {
      return false;
    }
  }

  /** Without partitions a dynamic overwrite leaves no old file for the new ones to be like. */
  private boolean replacesAll() {
    return request.mode() == SaveMode.OVERWRITE && request.partitionBy().isEmpty();
  }

  private WriteRequest adoptLayout(WriteRequest given, FolderContents held) {
    List<String> partitionBy = held.partitions().schema().names();
    List<String> terms =
        given.partitionBy().isEmpty() ? partitionBy : spellAsHeld(given.partitionBy(), held);
    if (terms.size() != partitionBy.size()
        || !IntStream.range(0, terms.size())
            .allMatch(i -> leadsTo(terms.get(i), partitionBy.get(i), held))) {
      throw Mismatch.of(
          sample.folder(),
          "it is %s, and this write by %s. Leave out --partition-by, or write to another folder."
              .formatted(
                  partitionBy.isEmpty()
                      ? "not partitioned"
                      : "partitioned by " + String.join(",", partitionBy),
                  String.join(",", given.partitionBy())));
    }
    WriteRequest.Builder adopted = given.toBuilder().partitionBy(terms);
    boolean keepsOldFiles = given.mode() != SaveMode.OVERWRITE || !partitionBy.isEmpty();
    if (!given.namesFormat()) {
      adopted.format(held.format());
    } else if (keepsOldFiles && !formatOf(given).equals(held.format())) {
      throw Mismatch.of(
          sample.folder(),
          "its files are %s, and this write's would be %s. Leave out --format, or write to another folder."
              .formatted(held.format(), given.format()));
    }
    return adopted.to(given.output());
  }

  /** The terms, with the folder's own spelling of each name that it has. */
  private List<String> spellAsHeld(List<String> terms, FolderContents held) {
    boolean caseSensitive = context.settings().get(Settings.CASE_SENSITIVE);
    List<String> spelt = new ArrayList<>();
    for (String text : terms) {
      spelt.add(
          held.partitions()
              .schema()
              .find(text, caseSensitive)
              .map(Field::name)
              .or(() -> derivation(text, held).map(PartitionTransform.Term::toString))
              .orElse(text));
    }
    return spelt;
  }

  private Optional<PartitionTransform.Term> derivation(String text, FolderContents held) {
    PartitionTransform.Term term = PartitionTransform.parse(text);
    return Optional.ofNullable(held.derivable().get(term.partitionName()))
        .filter(
            own -> own.transform().equals(term.transform()) && isSame(own.column(), term.column()));
  }

  private static boolean leadsTo(String term, String folderName, FolderContents held) {
    PartitionTransform.Term derived = held.derivable().get(folderName);
    return term.equals(folderName) || (derived != null && term.equals(derived.toString()));
  }

  /** Folders named {@code at_day} are by {@code day(at)}, unless the input has such a column. */
  private static String derivedIfMissing(String name, Incoming input, FolderContents held) {
    return Optional.ofNullable(held.derivable().get(name))
        .filter(term -> input.find(name).isEmpty() && input.find(term.column()).isPresent())
        .map(PartitionTransform.Term::toString)
        .orElse(name);
  }

  /** A whole number is spelt as a fraction where its neighbours are. */
  private List<Field> partitionColumns(Incoming input, FolderContents folder, List<String> terms) {
    InferredTypes held = folder.partitions();
    List<Field> columns = new ArrayList<>();
    for (int level = 0; level < terms.size(); level++) {
      Field column = held.schema().field(level);
      String term = terms.get(level);
      // A column that is itself named day(at) would go to other folders than at_day.
      if (!term.equals(column.name()) && input.find(term).isEmpty()) {
        continue;
      }
      Field given =
          input
              .find(column.name())
              .filter(any -> term.equals(column.name()))
              .orElseThrow(() -> lacksPartitionColumn(column));
      held.check(column, given, input, /* quotesText= */ false);
      boolean widens =
          InferredTypes.isNumber(column.type())
              && given.type() != ScalarType.FLOAT
              && Schemas.widens(given.type(), column.type());
      columns.add(widens ? column : new Field(column.name(), given.type()));
    }
    return columns;
  }

  private WriteException lacksPartitionColumn(Field column) {
    return Mismatch.of(
        sample.folder(),
        "it is partitioned by %s, which the input lacks. Add the column to the input, or write to another folder."
            .formatted(column.quotedName()));
  }

  /** Some writers keep them in the files, and then a reader finds null in files without. */
  private boolean filesHoldPartitions() {
    if (contents.isEmpty()) {
      return false;
    }
    FolderContents held = contents.get();
    List<String> names = held.partitions().schema().names();
    return !names.isEmpty() && names.stream().allMatch(held.columns()::holds);
  }

  private StructType forFiles(StructType schema) {
    if (filesHoldPartitions()) {
      return schema;
    }
    return new StructType(
        schema.fields().stream()
            .filter(
                column ->
                    request.partitionBy().stream().noneMatch(name -> isSame(name, column.name())))
            .toList());
  }

  private boolean isSame(String name, String other) {
    return context.settings().get(Settings.CASE_SENSITIVE)
        ? name.equals(other)
        : name.equalsIgnoreCase(other);
  }

  private static String formatOf(WriteRequest request) {
    return request.format().toLowerCase(Locale.ROOT);
  }
}
