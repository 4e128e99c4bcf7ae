package dev.writepath.driver.input;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.format.DeclaredColumns;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.infer.ColumnSurvey;
import dev.writepath.format.registry.Formats;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.FileScan;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * An input whose format and columns are settled.
 *
 * @param files whole, and in listing order; empty ones are left out
 */
record InspectedInput(FileScan scan, Typing typing, List<FileSplit> files) {
  InspectedInput {
    files = files.stream().filter(file -> file.length() > 0).toList();
  }

  InspectedInput(FileScan scan, List<FileSplit> files) {
    this(scan, Typing.GIVEN, files);
  }

  /** A table's files, as plain Parquet. */
  static InspectedInput of(Scan scan) {
    return new InspectedInput(
        new FileScan("parquet", scan.readSchema(), StructType.of()), scan.files());
  }

  static InspectedInput of(
      WriteRequest request,
      InputListing listing,
      InputVersions versions,
      PreferredTypes preferred,
      InputHost host)
      throws IOException {
    FormatContext context = new FormatContext(request.inputOptions(), host.settings(), host.conf());
    ColumnTypes given = new ColumnTypes(request, host.settings());
    Optional<StructType> schema = request.schema().map(StructType::parse);
    String format =
        request.inputFormat().isPresent()
            ? request.inputFormat().get()
            : FormatDetection.of(listing.files(), context.conf(), context.options());
    FileSource source = Formats.source(format);
    // A dropped column is not parsed, so that its values neither fail a row nor upset a sample.
    boolean isParsed = format.equalsIgnoreCase("csv") || format.equalsIgnoreCase("json");
    ColumnTypes fixed = isParsed ? given.withText(request.drop()) : given;
    Optional<StructType> declared = schema.map(fixed::applyTo);
    context
        .options()
        .warnOfUnknown(
            "input option",
            host::warn,
            source.optionNames(),
            InputListing.OPTION_NAMES,
            Set.of(ColumnSurvey.INFER_SCHEMA.key()));
    PartitionColumns partitions = new PartitionColumns(listing, context);

    Inspection found =
        source.inspect(listing.files(), declared.map(partitions::removeFrom), context);
    found.absence().ifPresent(absence -> refuseOrWarn(absence, listing, host));
    Inspection typed = found;
    Typing typing = Typing.GIVEN;
    if (declared.isEmpty()) {
      StructType inFiles = partitions.removeFrom(fixed.columns());
      Optional<TypeInference.Result> survey =
          new TypeInference(format, found, inFiles, request.badRows().isPresent(), context)
              .infer(versions, preferred, host);
      typed = survey.map(TypeInference.Result::typed).orElse(found);
      boolean infers = survey.isPresent() && context.options().get(ColumnSurvey.INFER_SCHEMA);
      typing =
          new Typing(
              typed.untyped(),
              infers ? fixed.others(typed.schema()) : Set.of(),
              survey.flatMap(TypeInference.Result::sampled));
      // A format that stores its types has to be asked whether it can read them as others.
      StructType wanted =
          fixed.applyTo(survey.isPresent() ? typed.schema() : withBytes(typed.schema(), preferred));
      if (!wanted.equals(typed.schema())) {
        typed = source.inspect(listing.files(), Optional.of(wanted), context);
      }
    }

    FileScan scan =
        new FileScan(
            format,
            typed.schema(),
            partitions.schema(declared.orElse(fixed.columns()), typed.schema(), preferred));
    given.requireAllIn(scan.schema());
    requireColumns(scan.fileSchema(), declared);

    Stream.concat(found.warnings().stream(), typed.warnings().stream())
        .distinct()
        .forEach(host::warn);
    host.detected(
        Stream.of(
                request.inputFormat().isEmpty() ? List.of(format) : List.<String>of(),
                found.detected(),
                typed.detected())
            .flatMap(List::stream)
            .toList());
    return new InspectedInput(
        scan, typing, withFolderNames(versions.addTo(typed.files()), request, host.settings()));
  }

  /** The other batches of a stream may have the column that one lacks. */
  private static void refuseOrWarn(String absence, InputListing listing, InputHost host) {
    if (listing.isWhole() && host.settings().get(DeclaredColumns.CHECK)) {
      throw Condition.UNRESOLVED_COLUMN.error(
          "%s Correct --schema, or give --conf %s=false to write nulls.",
          absence, DeclaredColumns.CHECK.key());
    }
    host.warn(absence + " What is missing is null in every row.");
  }

  /**
   * A stored UUID is read as text, and a column of bytes wants its 16 and not those of the text.
   */
  private static StructType withBytes(StructType stored, PreferredTypes preferred) {
    StructType types = preferred.forColumns(stored);
    List<Field> columns = new ArrayList<>(stored.fields());
    columns.replaceAll(
        column ->
            types
                .find(column.name(), /* caseSensitive= */ false)
                .filter(
                    own -> own.type() == ScalarType.BINARY && column.type() == ScalarType.STRING)
                .map(own -> new Field(column.name(), ScalarType.BINARY))
                .orElse(column));
    return new StructType(columns);
  }

  private static void requireColumns(StructType fileSchema, Optional<StructType> declared) {
    if (fileSchema.size() == 0 && declared.isEmpty()) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "The input has nothing to take columns from. Check that it is the right one, or give --schema.");
    }
  }

  /** Only a reader can say in which line a value stands that is too long for a folder's name. */
  private static List<FileSplit> withFolderNames(
      List<FileSplit> files, WriteRequest request, Settings settings) {
    List<FileSplit> told = new ArrayList<>(files);
    if (!Identifier.isTable(request.output())) {
      ColumnChanges changes = new ColumnChanges(request, settings);
      for (String column : request.partitionBy()) {
        changes
            .sourceOf(column)
            .ifPresent(
                source ->
                    told.replaceAll(
                        file -> file.withOption(ValueFormats.FOLDER_NAME_PREFIX + source, column)));
      }
    }
    return told;
  }
}
