package dev.writepath.format.csv.dialect;

import dev.writepath.data.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/** Names the columns of a file, in the same way on the driver and on executors. */
public final class ColumnNames {
  private ColumnNames() {}

  /** Spark's names for columns that have none. */
  public static List<String> byPosition(int width) {
    return IntStream.range(0, width).mapToObj(ColumnNames::nameAt).toList();
  }

  /** Names that are not empty and differ in more than case. The first to have a name keeps it. */
  public static List<String> unique(List<String> header) {
    Set<String> written = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    header.forEach(name -> written.add(name.strip()));
    Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    Map<String, Integer> uses = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (String cell : header) {
      String stem = cell.isBlank() ? nameAt(names.size()) : cell.strip();
      String name = stem;
      while (taken.contains(name) || (!name.equals(cell.strip()) && written.contains(name))) {
        name = stem + "_" + (uses.merge(stem, 1, Integer::sum) + 1);
      }
      taken.add(name);
      names.add(name);
    }
    return names;
  }

  /** For each cell of a header, the index of the column of that name, or -1. None comes twice. */
  public static List<Integer> match(List<String> header, StructType schema) {
    List<Integer> asWritten = find(header, schema);
    if (!asWritten.contains(-1)
        && Set.copyOf(header).size() == header.size()
        && header.size() == schema.size()) {
      return asWritten;
    }
    List<Integer> renamed = find(unique(header), schema);
    return renamed.contains(-1) ? asWritten : renamed;
  }

  private static List<Integer> find(List<String> names, StructType schema) {
    Map<String, List<Integer>> unclaimed = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (int column = 0; column < schema.size(); column++) {
      String name = schema.field(column).name().strip();
      unclaimed.computeIfAbsent(name, key -> new ArrayList<>()).add(column);
    }
    List<Integer> columns = new ArrayList<>();
    for (String cell : names) {
      String name = cell.strip();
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

  private static String nameAt(int position) {
    return "_c" + position;
  }
}
