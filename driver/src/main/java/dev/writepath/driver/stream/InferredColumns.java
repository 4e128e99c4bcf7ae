package dev.writepath.driver.stream;

import static java.util.Objects.requireNonNull;

import dev.writepath.data.ArrayType;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputHost;
import dev.writepath.driver.input.InputListing;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.driver.input.Typing;
import dev.writepath.format.FileSplit;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.Schemas;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.FileScan;
import dev.writepath.proto.SurveySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;

/**
 * Plans a later batch with the stream's columns. Where those were inferred, nothing that later
 * files bring is dropped or changed to fit them.
 */
final class InferredColumns {
  private final WriteRequest write;
  private final BatchPlan last;
  private final StructType columns;
  private final InputHost host;

  InferredColumns(WriteRequest write, BatchPlan last, InputHost host) {
    this.write = write;
    this.last = last;
    this.columns = StructType.parse(last.schema());
    this.host = host;
  }

  /**
   * The notations of {@code last}, and those that {@code input} adds. A column that has had two is
   * marked as plain, so that neither settles a doubt.
   */
  static Map<String, Notation> notations(Optional<BatchPlan> last, Input input) {
    Map<String, Notation> notations =
        new HashMap<>(last.map(BatchPlan::notations).orElse(Map.of()));
    for (FileSplit split : input.splits().get(0).stream().limit(1).toList()) {
      for (String column : input.schema().names()) {
        Notation notation = Spelling.of(split.options(), column).notation();
        if (notation != Notation.PLAIN) {
          notations.merge(column, notation, (old, next) -> old == next ? old : Notation.PLAIN);
        }
      }
    }
    return notations;
  }

  Input plan(InputListing listing) throws IOException {
    if (write.schema().isPresent()) {
      return planAsDeclared(listing);
    }
    WriteRequest.Builder request = write.toBuilder();
    last.notations()
        .forEach(
            (column, notation) ->
                request.inputOption(
                    Spelling.optionName(column), new Spelling(notation, List.of()).optionValue()));
    List<String> warnings = new ArrayList<>();
    Input found = infer(request, listing, new HeldWarnings(host, warnings));
    List<Field> misfits = misfits(found);
    if (!misfits.isEmpty() && isText(found) && !isJson(found)) {
      // A survey for a fixed type finds the notation of the values that do fit.
      misfits.forEach(column -> request.columnType(column.name(), column.type().sql()));
      return withStreamsColumns(infer(request, listing, host), misfits);
    }
    warnings.forEach(host::warn);
    if (found.schema().equals(columns)) {
      return found;
    }
    // The reader of stored types refuses any that does not widen.
    return isText(found) ? withStreamsColumns(found, misfits) : planAsDeclared(listing);
  }

  /** Whether the types come from a survey of the values. */
  private static boolean isText(Input input) {
    return isJson(input) || input.scan().format().equalsIgnoreCase("csv");
  }

  private static boolean isJson(Input input) {
    return input.scan().format().equalsIgnoreCase("json");
  }

  private Input infer(WriteRequest.Builder request, InputListing listing, InputHost hears)
      throws IOException {
    return InputPlanner.plan(request.to(write.output()), listing, input -> columns, hears);
  }

  private Input planAsDeclared(InputListing listing) throws IOException {
    WriteRequest declared = write.toBuilder().schema(last.schema()).to(write.output());
    return InputPlanner.plan(declared, listing, PreferredTypes.NONE, host);
  }

  /** The stream's columns in which some value of {@code found} would change or fail. */
  private List<Field> misfits(Input found) {
    List<Field> misfits = new ArrayList<>();
    for (Field column : found.schema().fields()) {
      Field known = find(column, column.quotedName(), columns, found);
      if (found.scan().partitionSchema().fields().contains(column)) {
        if (known.type() != ScalarType.STRING && !Schemas.widens(column.type(), known.type())) {
          throw misfit(column.quotedName(), column.type(), known.type());
        }
      } else if (!fits(column.quotedName(), column.type(), known.type(), found)) {
        misfits.add(known);
      }
    }
    return misfits;
  }

  private static boolean fits(String path, DataType given, DataType held, Input found) {
    if (given instanceof StructType struct && held instanceof StructType known) {
      boolean all = true;
      for (Field field : struct.fields()) {
        String own = Schemas.child(path, field);
        all &= fits(own, field.type(), find(field, own, known, found).type(), found);
      }
      return all;
    }
    if (given instanceof ArrayType array && held instanceof ArrayType known) {
      return fits(path + ".element", array.element(), known.element(), found);
    }
    boolean fits =
        found.typing().untyped().contains(path)
            || given.equals(held)
            || (!isText(found) && Schemas.widens(given, held));
    // Values of mixed kinds were not checked for fields that the stream lacks.
    if (!fits && hasFields(held)) {
      throw misfit(path, given, held);
    }
    return fits;
  }

  private static boolean hasFields(DataType type) {
    return type instanceof StructType
        || (type instanceof ArrayType array && hasFields(array.element()))
        || (type instanceof MapType map && hasFields(map.value()));
  }

  /** JSON's reader takes a key in another case for another key, and would skip it. */
  private static Field find(Field field, String path, StructType known, Input found) {
    return known
        .find(field.name(), /* caseSensitive= */ true)
        .or(() -> known.find(field.name(), isJson(found)))
        .orElseThrow(() -> unknown(path));
  }

  /** The splits of {@code found}, read into the stream's columns, each in the notation found. */
  private Input withStreamsColumns(Input found, List<Field> misfits) {
    StructType inFolders = found.scan().partitionSchema();
    Map<Boolean, List<Field>> isInFolders =
        columns.fields().stream()
            .collect(
                Collectors.partitioningBy(
                    column ->
                        inFolders.find(column.name(), /* caseSensitive= */ false).isPresent()));
    FileScan scan =
        new FileScan(
            found.scan().format(),
            new StructType(requireNonNull(isInFolders.get(false))),
            new StructType(requireNonNull(isInFolders.get(true))));
    Map<String, String> renamed = new HashMap<>();
    for (Field column : columns.fields()) {
      Optional<Field> source = found.schema().find(column.name(), /* caseSensitive= */ false);
      if (source.isEmpty() && !isJson(found)) {
        host.warn(
            "A later batch lacks the column %s, which its rows leave null."
                .formatted(column.quotedName()));
      } else if (source.isPresent() && !source.get().name().equals(column.name())) {
        renamed.put(source.get().name(), column.name());
      }
    }
    Input respelt = found.mapSplits(split -> Optional.of(withOptions(split, renamed, misfits)));
    return new Input(scan, Typing.GIVEN, respelt.splits(), found.sources(), found.badRows());
  }

  private static FileSplit withOptions(
      FileSplit split, Map<String, String> renamed, List<Field> misfits) {
    FileSplit told = split;
    for (Map.Entry<String, String> name : renamed.entrySet()) {
      told =
          told.withOption(
              Spelling.optionName(name.getValue()),
              Spelling.of(split.options(), name.getKey()).optionValue());
    }
    for (Field column : misfits) {
      told = told.withOption(ValueFormats.LOSSLESS_PREFIX + column.name(), "true");
    }
    return told;
  }

  private static WriteException misfit(String column, DataType given, DataType held) {
    return Condition.CANNOT_MERGE_SCHEMAS.error(
        "In new input the column %s is %s, which does not fit the stream's %s. Mend those files or"
            + " move them away, or start another stream with a --schema that fits them.",
        column, given.sql(), held.sql());
  }

  private static WriteException unknown(String column) {
    return Condition.CANNOT_MERGE_SCHEMAS.error(
        "New input has the column %s, which the stream's first batch did not. Move those files"
            + " away, or start another stream with a --schema that has it. If the stream began without the columns of a glob's"
            + " folders, go on with --conf writepath.input.globPartitions=false.",
        column);
  }

  /**
   * A warning that a column stays text would be wrong for one that is read as the stream's type.
   */
  private record HeldWarnings(InputHost host, List<String> warnings) implements InputHost {
    @Override
    public Settings settings() {
      return host.settings();
    }

    @Override
    public Configuration conf() {
      return host.conf();
    }

    @Override
    public int slots() {
      return host.slots();
    }

    @Override
    public void warn(String message) {
      warnings.add(message);
    }

    @Override
    public Optional<List<byte[]>> surveyOnExecutors(Input input, SurveySpec survey)
        throws IOException {
      return host.surveyOnExecutors(input, survey);
    }
  }
}
