package dev.writepath.format.json;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.DeclaredColumns;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.lines.TextFiles;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Reads on the driver until it has seen the key of each declared column, which the first rows
 * usually settle. Used once.
 */
final class KeySearch implements JsonRowReader.Pass {
  /** How far to look for a rare key, as long as no undeclared one suggests a misspelling. */
  private static final long REACH = 64 << 20;

  private static final int OTHERS_SHOWN = 32;

  private final Set<String> unseen;
  private final Set<String> seen = new LinkedHashSet<>();
  private int others;
  private long bytes;

  private KeySearch(StructType declared) {
    unseen = new HashSet<>(declared.names());
  }

  /** Names the declared columns whose key is in no row, if there are rows and such columns. */
  static Optional<String> absence(StructType declared, List<FileSplit> files, FormatContext context)
      throws IOException {
    KeySearch search = new KeySearch(declared);
    for (FileSplit file : files) {
      if (file.length() > 0 && search.givesUpOrFindsAllIn(file, context)) {
        return Optional.empty();
      }
    }
    // Spark's files leave out the key of a column that is null throughout.
    boolean mayBeNull =
        search.others == 0 && files.stream().allMatch(file -> TextFiles.isSparkOutput(file.path()));
    if (search.seen.isEmpty() || mayBeNull) {
      return Optional.empty();
    }
    DeclaredColumns columns = new DeclaredColumns(declared, /* caseSensitive= */ true);
    columns.add(
        new StructType(
            search.seen.stream().map(key -> new Field(key, ScalarType.STRING)).toList()));
    return columns.toInspection(files, List.of()).absence();
  }

  @Override
  public void read(JsonTokens input) {
    int start = input.start();
    while (input.next() == JsonToken.KEY) {
      String key = input.string();
      if (unseen.remove(key)) {
        seen.add(key);
      } else if (others < OTHERS_SHOWN && seen.add(key)) {
        others++;
      }
      input.next();
      input.skipChildren();
    }
    bytes += input.end() - start;
  }

  private boolean givesUpOrFindsAllIn(FileSplit file, FormatContext context) throws IOException {
    FormatContext own =
        new FormatContext(
            file.options(), context.settings(), context.conf(), BadRow.ignoredIf(true));
    JsonRowReader keys =
        new JsonRowReader(
            new ColumnBatch(StructType.of()), JsonInputOptions.of(own), List.of(this));
    try (BatchReader rows = keys.open(file, own)) {
      while (!isOver()) {
        if (rows.next() == null) {
          return false;
        }
      }
      return true;
    } catch (WriteException damage) {
      // The write reports it, unless an earlier row has a fault of its own.
      return true;
    }
  }

  private boolean isOver() {
    return unseen.isEmpty() || (others == 0 && bytes > REACH);
  }
}
