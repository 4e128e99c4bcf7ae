package dev.writepath.driver.destination;

import dev.writepath.data.DataType;
import dev.writepath.data.StructType;
import dev.writepath.format.Inspection;
import dev.writepath.format.Schemas;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;

/**
 * The columns of Parquet or ORC files. New files get exactly their types, since Spark fails on a
 * folder where one file has a wider type than another.
 */
record StoredColumns(Path folder, Inspection stored, boolean caseSensitive) implements FileColumns {
  @Override
  public StructType preferredTypes(StructType input) {
    return new StructType(
        stored.schema().fields().stream()
            .filter(column -> !stored.untyped().contains(column.quotedName()))
            .toList());
  }

  @Override
  public boolean holds(String name) {
    return stored.schema().indexOf(name, caseSensitive).isPresent();
  }

  @Override
  public StructType fit(Incoming incoming, Consumer<String> warn) {
    List<String> missing = new ArrayList<>();
    StructType columns = new Match(incoming, missing).match(stored.schema());
    missing.forEach(column -> warn.accept(FileColumns.leftNull(folder, column)));
    return columns;
  }

  private final class Match extends SchemaMatch {
    private final List<String> missing;

    Match(Incoming input, List<String> missing) {
      super(input);
      this.missing = missing;
    }

    @Override
    DataType onMisfit(String path, DataType held, DataType given) {
      boolean canRewrite =
          stored.schema().indexOf(path, true).isPresent() && Schemas.converts(held, given);
      String remedy =
          canRewrite
              ? "Correct the input, or widen the column first: writepath compact %s --column-type '%s=%s'."
                  .formatted(ShellWords.quoted(Locations.show(folder)), path, given.sql())
              : "Correct the input, or write it to another folder.";
      throw misfit(path, held, given, remedy);
    }

    @Override
    void onMissing(String path) {
      missing.add(path);
    }

    @Override
    boolean isUntyped(String path) {
      return stored.untyped().contains(path);
    }

    @Override
    WriteException refusal(String problem) {
      return Mismatch.of(folder, problem);
    }
  }
}
