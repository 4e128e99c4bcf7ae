package dev.writepath.format.json;

import dev.writepath.data.ArrayType;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.MapType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.TypeSurvey;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Finds the columns of JSON input, and their types, from every row.
 *
 * <p>It refuses only rows that no schema could read. A row that it skipped and the write then took
 * would lose its keys without a word.
 */
final class JsonSurvey implements TypeSurvey {
  private final StructType fixed;
  private final Set<String> fixedKeys;
  private final boolean caseSensitive;
  private final int maxCellsPerValue;
  private final Shape rows;

  /**
   * @param fixed the columns whose types are given, and whose values are not looked into
   * @throws WriteException if an option has a value that it does not take, or JSON cannot fill a
   *     fixed column
   */
  JsonSurvey(StructType fixed, FormatContext context) {
    JsonFileSource.requireReadable(fixed);
    this.fixed = fixed;
    fixedKeys = new HashSet<>(fixed.names());
    caseSensitive = context.settings().get(Settings.CASE_SENSITIVE);
    maxCellsPerValue = context.options().get(JsonInputOptions.MAX_CELLS_PER_VALUE);
    rows =
        new Shape(
            context.options().get(JsonInputOptions.MAX_COLUMNS),
            JsonInputOptions.of(context).formats());
  }

  @Override
  public BatchReader read(FileSplit split, FormatContext context) throws IOException {
    List<JsonRowReader.Pass> gather = List.of(new Gatherer(Sighting.startOf(split)));
    return new JsonRowReader(new ColumnBatch(StructType.of()), JsonInputOptions.of(context), gather)
        .open(split, context);
  }

  @Override
  public BatchReader read(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    // Such a key is bound to change the conclusion, and failing now saves writing the rest.
    Options strict = context.options().with(JsonInputOptions.REFUSES_OTHER_KEYS.key(), "true");
    List<JsonRowReader.Pass> gather = List.of(new Gatherer(Sighting.startOf(split)));
    return JsonFileSource.open(split, schema, context.with(strict), gather);
  }

  @Override
  public byte[] save() {
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    try {
      rows.writeTo(new DataOutputStream(saved));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return saved.toByteArray();
  }

  @Override
  public void merge(byte[] saved) {
    try {
      rows.mergeFrom(new DataInputStream(new ByteArrayInputStream(saved)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * @throws WriteException if no row has a key, or the columns would hold little but nulls
   */
  @Override
  public Inspection conclude(Inspection inspected, PreferredTypes preferred) {
    if (rows.keys().isEmpty()) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "The JSON input%s has no object with a key, so it names no columns. Check the input, or declare them with --schema.",
          TextFiles.names(inspected.files()));
    }
    KeyNames names = new KeyNames(caseSensitive);
    rows.collectKeys(names::reserve);
    fixed.fields().forEach(column -> reserveFields(column.type(), names));
    ShapeTypes types = new ShapeTypes(names, caseSensitive);
    StructType inferred = types.schema(rows, StructType.of());
    StructType schema = withFixedTypes(types.schema(rows, preferred.forColumns(inferred)));
    Set<String> untyped = new HashSet<>(types.untyped());
    // The values of a fixed column were not looked into.
    fixed.fields().forEach(column -> untyped.remove(column.quotedName()));
    List<FileSplit> files =
        inspected.files().stream()
            .map(
                file ->
                    new FileSplit(
                        file.path(),
                        file.fileLength(),
                        file.start(),
                        file.length(),
                        names.addTo(Sighting.unnumbered(file.options()))))
            .toList();
    List<String> warnings = new ArrayList<>(inspected.warnings());
    warnings.addAll(names.warnings());
    Sparsity.check(rows, schema, maxCellsPerValue).ifPresent(warnings::add);
    return new Inspection(schema, files, warnings, inspected.detected(), untyped, Optional.empty());
  }

  private StructType withFixedTypes(StructType inferred) {
    List<Field> columns = new ArrayList<>(inferred.fields());
    for (Field given : fixed.fields()) {
      inferred
          .indexOf(given.name(), caseSensitive)
          .ifPresent(
              index -> columns.set(index, new Field(inferred.field(index).name(), given.type())));
    }
    return new StructType(columns);
  }

  private static void reserveFields(DataType type, KeyNames names) {
    if (type instanceof StructType struct) {
      for (Field field : struct.fields()) {
        names.reserve(field.name());
        reserveFields(field.type(), names);
      }
    } else if (type instanceof ArrayType array) {
      reserveFields(array.element(), names);
    } else if (type instanceof MapType map) {
      reserveFields(map.value(), names);
    }
  }

  /** Adds the rows of one split to the shapes. */
  private final class Gatherer implements JsonRowReader.Pass {
    private Sighting here;

    Gatherer(Sighting start) {
      here = start;
    }

    @Override
    public void read(JsonTokens input) {
      rows.countValue();
      readObject(rows, input);
    }

    private void readObject(Shape object, JsonTokens input) {
      KeyMap<Shape> keys = object.object();
      keys.startObject();
      boolean mayBeFixed = object == rows && !fixedKeys.isEmpty();
      while (input.next() == JsonToken.KEY) {
        Shape known = keys.get(input);
        Shape shape = known == null ? object.under(input.string()) : known;
        shape.countValue();
        if (here.isInEarlierSplitThan(shape.first())) {
          here = here.next();
          shape.seenAt(here);
        }
        JsonToken token = input.next();
        if (mayBeFixed && fixedKeys.contains(shape.column())) {
          input.skipChildren();
        } else {
          readValue(shape, token, input);
        }
      }
    }

    private void readValue(Shape shape, JsonToken token, JsonTokens input) {
      if (token == JsonToken.START_OBJECT) {
        readObject(shape, input);
      } else if (token == JsonToken.START_ARRAY) {
        Shape elements = shape.elements();
        for (JsonToken next = input.next(); next != JsonToken.END_ARRAY; next = input.next()) {
          elements.countValue();
          readValue(elements, next, input);
        }
      } else if (token != JsonToken.NULL) {
        shape.scalars().add(token, input);
      }
    }
  }
}
