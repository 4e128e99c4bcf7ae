package dev.writepath.data;

import java.util.AbstractList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.RandomAccess;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The fields of a struct, which can be found by name. Callers look up each field of one struct in
 * another, so a search from the start would take quadratic time. Immutable.
 */
final class FieldList extends AbstractList<Field> implements RandomAccess {
  private final List<Field> fields;

  // Built on first use. Threads that race build equal ones.
  private volatile @Nullable Map<String, Integer> exact;
  private volatile @Nullable Map<String, Integer> anyCase;

  FieldList(List<Field> fields) {
    this.fields = List.copyOf(fields);
  }

  @Override
  public Field get(int index) {
    return fields.get(index);
  }

  @Override
  public int size() {
    return fields.size();
  }

  OptionalInt positionOf(String name, boolean caseSensitive) {
    Integer position = (caseSensitive ? exact() : anyCase()).get(name);
    return position == null ? OptionalInt.empty() : OptionalInt.of(position);
  }

  private Map<String, Integer> exact() {
    Map<String, Integer> positions = exact;
    if (positions == null) {
      positions = fill(new HashMap<>());
      exact = positions;
    }
    return positions;
  }

  private Map<String, Integer> anyCase() {
    Map<String, Integer> positions = anyCase;
    if (positions == null) {
      positions = fill(new TreeMap<>(String.CASE_INSENSITIVE_ORDER));
      anyCase = positions;
    }
    return positions;
  }

  private Map<String, Integer> fill(Map<String, Integer> positions) {
    for (int i = 0; i < fields.size(); i++) {
      positions.putIfAbsent(fields.get(i).name(), i);
    }
    return positions;
  }
}
