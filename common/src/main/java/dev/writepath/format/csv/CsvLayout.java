package dev.writepath.format.csv;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.lines.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/**
 * Where one file keeps the schema's columns.
 *
 * @param columns for each field of a record in turn, the index of its column in the schema
 * @param firstRecord the offset of the file's first record, whether header or row
 * @param dataStart an offset where a line starts, with the header before it and every row after
 */
record CsvLayout(StructType schema, List<Integer> columns, long firstRecord, long dataStart) {
  /**
   * Looks at a file's first record.
   *
   * @throws WriteException if it is said to be a header and cannot be that of this schema
   */
  static CsvLayout read(InputFile file, StructType schema, CsvOptions options) throws IOException {
    List<Integer> inOrder = IntStream.range(0, schema.size()).boxed().toList();
    CsvTokenizer tokenizer = CsvTokenizer.at(file, 0, 0, options.dialect());
    CsvRecords records = tokenizer.records();
    do {
      if (!tokenizer.next(file.length(), 1)) {
        return new CsvLayout(schema, inOrder, 0, file.length());
      }
    } while (schema.size() > 1 && records.isBlank(0));

    CsvLayout headless = new CsvLayout(schema, inOrder, records.offset(0), 0);
    boolean isRegular = records.defect(0) == null && records.width(0) == schema.size();
    if (options.header().isPresent() ? !options.header().get() : !isRegular) {
      return headless;
    }
    CsvErrors errors = new CsvErrors(file, options, headless);
    if (!isRegular) {
      throw errors.irregular(records, 0);
    }
    List<Integer> named = matchNames(records, schema);
    if (!named.contains(-1)) {
      return new CsvLayout(schema, named, records.offset(0), tokenizer.position());
    }
    if (options.header().isEmpty()) {
      return headless;
    }
    for (int position = 0; position < named.size(); position++) {
      if (named.get(position) >= 0 && named.get(position) != position) {
        throw errors.misplacedName(records, position, named.indexOf(-1));
      }
    }
    return new CsvLayout(schema, inOrder, records.offset(0), tokenizer.position());
  }

  int width() {
    return columns.size();
  }

  /** The column that a record's field at {@code position} belongs to. */
  Field fieldAt(int position) {
    return schema.field(columns.get(position));
  }

  /** For each field of the first record, the column of that name, or -1. No column comes twice. */
  private static List<Integer> matchNames(CsvRecords records, StructType schema) {
    Map<String, List<Integer>> unclaimed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int column = 0; column < schema.size(); column++) {
      String name = schema.field(column).name().strip();
      unclaimed.computeIfAbsent(name, key -> new ArrayList<>()).add(column);
    }
    List<Integer> columns = new ArrayList<>();
    for (int field = 0; field < records.width(0); field++) {
      String name = records.text(field).strip();
      List<Integer> candidates = unclaimed.getOrDefault(name, new ArrayList<>());
      // Case decides only between columns whose names differ in nothing else.
      Integer column =
          candidates.stream()
              .filter(candidate -> schema.field(candidate).name().equals(name))
              .findFirst()
              .orElse(candidates.isEmpty() ? -1 : candidates.get(0));
      candidates.remove(column);
      columns.add(column);
    }
    return columns;
  }
}
