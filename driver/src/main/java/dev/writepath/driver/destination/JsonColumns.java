package dev.writepath.driver.destination;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.FormatContext;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * The keys of JSON files. A row has no key for a null, so a column that the files seem to lack may
 * only have been null so far.
 */
record JsonColumns(InferredTypes held) implements FileColumns {
  static FileColumns read(Path folder, List<FileStatus> files, FormatContext context)
      throws IOException {
    try {
      return new JsonColumns(InferredTypes.ofRows(folder, Formats.source("json"), files, context));
    } catch (WriteException e) {
      // The rows have no keys, or keys that are data.
      if (e.condition() == Condition.UNABLE_TO_INFER_SCHEMA) {
        return UNKNOWN;
      }
      throw e;
    }
  }

  @Override
  public StructType preferredTypes(StructType input) {
    return new StructType(held.schema().fields().stream().filter(held::isText).toList());
  }

  @Override
  public StructType fit(Incoming input, Consumer<String> warn) {
    List<Field> columns = new ArrayList<>();
    List<String> added = new ArrayList<>();
    for (Field given : input.schema().fields()) {
      Optional<Field> known = held.schema().find(given.name(), input.caseSensitive());
      known.ifPresent(column -> held.check(column, given, input, /* quotesText= */ true));
      if (known.isEmpty()
          && !input.mergeSchema()
          && !input.untyped().contains(given.quotedName())) {
        added.add(given.quotedName());
      }
      columns.add(new Field(known.orElse(given).name(), given.type()));
    }
    List<String> missing =
        held.schema().names().stream().filter(name -> input.find(name).isEmpty()).toList();
    // Unless the user has named them, one column gone and another come is likely a wrong input.
    if (!added.isEmpty() && !missing.isEmpty() && !input.isDeclared()) {
      throw Mismatch.of(held.folder(), Mismatch.newColumn(added.get(0)));
    }
    if (!added.isEmpty()) {
      warn.accept(
          "The input adds to %s what no row seen there has: %s."
              .formatted(Locations.show(held.folder()), String.join(", ", added)));
    }
    if (!input.omitsNulls()) {
      missing.forEach(column -> warn.accept(FileColumns.leftNull(held.folder(), column)));
    }
    return new StructType(columns);
  }
}
