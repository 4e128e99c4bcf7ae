package dev.writepath.driver.destination;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.driver.input.Input;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;

/**
 * The columns that a write brings to a destination.
 *
 * @param untyped the paths of those that have no values, and so fit any type
 * @param inferred the names of those whose type was inferred from their values
 * @param isDeclared whether the user named every column, with {@code --schema}
 * @param format that of the input's files
 * @param mergeSchema whether the destination may gain columns
 */
public record Incoming(
    StructType schema,
    Set<String> untyped,
    Set<String> inferred,
    boolean isDeclared,
    String format,
    boolean mergeSchema,
    boolean caseSensitive) {
  public static final Setting<Boolean> MERGE_SCHEMA = Setting.flag("mergeSchema", false);

  public static Incoming of(WriteRequest request, Input input, Settings settings) {
    return new Incoming(
        input.schema(),
        input.typing().untyped(),
        input.typing().inferred(),
        request.schema().isPresent(),
        input.scan().format().toLowerCase(Locale.ROOT),
        request.options().get(MERGE_SCHEMA),
        settings.get(Settings.CASE_SENSITIVE));
  }

  /** Columns that were declared, with no input to go by. */
  public static Incoming declared(WriteRequest request, StructType schema, Settings settings) {
    return new Incoming(
        schema,
        Set.of(),
        Set.of(),
        true,
        "",
        request.options().get(MERGE_SCHEMA),
        settings.get(Settings.CASE_SENSITIVE));
  }

  /** Whether a column that is missing is only null in every row, as a key is in JSON. */
  public boolean omitsNulls() {
    return format.equals("json") && !inferred.isEmpty();
  }

  Optional<Field> find(String name) {
    return schema.find(name, caseSensitive);
  }

  Incoming with(StructType columns) {
    return new Incoming(columns, untyped, inferred, isDeclared, format, mergeSchema, caseSensitive);
  }
}
