package dev.writepath.format.json;

import dev.writepath.format.lines.Excerpt;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.DataInput;
import java.io.DataOutput;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.io.Text;
import org.jspecify.annotations.Nullable;

/**
 * What was seen at one place in the rows: under one key, or in the arrays there.
 *
 * <p>Keys and elements are kept even where other kinds of value make the place text, so that a
 * limit is passed or not however the input is split.
 */
final class Shape {
  /** As deep as a schema's text may be. */
  private static final int DEEPEST = 200;

  /**
   * Beyond this on average, keys are data. Each may be as long as a row, so a count is no bound.
   */
  private static final int KEY_LENGTH = 256;

  private static final int LEAST_KEY_BUDGET = 1 << 20;

  private final Budget budget;
  private final ValueFormats formats;
  private final @Nullable Shape parent;
  private final int depth;

  private final String column;

  private @Nullable ScalarEvidence scalars;
  private @Nullable Shape elements;
  private @Nullable KeyMap<Shape> keys;
  private Sighting first = Sighting.NEVER;

  /** How many values were seen here, nulls included. */
  private long count;

  /** The shape of whole rows. */
  Shape(int maxColumns, ValueFormats formats) {
    this.formats = formats;
    budget = new Budget(maxColumns);
    parent = null;
    depth = -1;
    column = "";
  }

  private Shape(Shape parent, String column) {
    this.parent = parent;
    this.column = column;
    budget = parent.budget;
    formats = parent.formats;
    depth = parent.depth + 1;
    if (depth > DEEPEST) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "The JSON column %s is nested more than %d deep, which no schema can be. Keep it as JSON text with --column-type %s.",
          Excerpt.of(column), DEEPEST, Excerpt.of(column + "=STRING"));
    }
  }

  /** Notes that a value here is neither null nor nested. */
  ScalarEvidence scalars() {
    if (scalars == null) {
      scalars = new ScalarEvidence(formats);
    }
    return scalars;
  }

  /** Notes that a value here is an array. */
  Shape elements() {
    if (elements == null) {
      if (parent != null && parent.elements == this) {
        budget.spend("", this);
      }
      elements = new Shape(this, column);
    }
    return elements;
  }

  /** Notes that a value here is an object. */
  KeyMap<Shape> object() {
    if (keys == null) {
      keys = new KeyMap<>();
    }
    return keys;
  }

  /** What was seen under each key. */
  Map<String, Shape> keys() {
    return keys == null ? Map.of() : keys.toMap();
  }

  /** Notes that an object here has {@code key}. */
  Shape under(String key) {
    Shape shape = object().get(key);
    if (shape == null) {
      budget.spend(key, this);
      shape = new Shape(this, parent == null ? key : column);
      object().put(key, shape);
    }
    return shape;
  }

  void countValue() {
    count++;
  }

  long count() {
    return count;
  }

  /** How many values were seen here and further in. */
  long countAll() {
    long inKeys = keys().values().stream().mapToLong(Shape::countAll).sum();
    return count + inKeys + (elements == null ? 0 : elements.countAll());
  }

  /** The key of the row's column that this is a part of. */
  String column() {
    return column;
  }

  Sighting first() {
    return first;
  }

  void seenAt(Sighting sighting) {
    if (sighting.compareTo(first) < 0) {
      first = sighting;
    }
  }

  /** The keys in order of first appearance. */
  List<Map.Entry<String, Shape>> keysInOrder() {
    Comparator<Map.Entry<String, Shape>> bySighting =
        Comparator.comparing(entry -> entry.getValue().first);
    return keys().entrySet().stream().sorted(bySighting.thenComparing(Map.Entry::getKey)).toList();
  }

  /** Every key here or further in. */
  void collectKeys(Consumer<String> target) {
    if (elements != null) {
      elements.collectKeys(target);
    }
    keys().keySet().forEach(target);
    keys().values().forEach(shape -> shape.collectKeys(target));
  }

  /** Null if no value here was a scalar. */
  @Nullable ScalarEvidence seenScalars() {
    return scalars;
  }

  /** Null if no value here was an array. */
  @Nullable Shape seenElements() {
    return elements;
  }

  boolean hasObjects() {
    return keys != null;
  }

  void writeTo(DataOutput out) throws IOException {
    first.writeTo(out);
    out.writeLong(count);
    out.writeBoolean(scalars != null);
    if (scalars != null) {
      scalars.writeTo(out);
    }
    out.writeBoolean(elements != null);
    if (elements != null) {
      elements.writeTo(out);
    }
    out.writeBoolean(keys != null);
    if (keys != null) {
      out.writeInt(keys().size());
      for (Map.Entry<String, Shape> key : keys().entrySet()) {
        Text.writeString(out, key.getKey());
        key.getValue().writeTo(out);
      }
    }
  }

  /** Adds what {@link #writeTo} wrote. */
  void mergeFrom(DataInput in) throws IOException {
    seenAt(Sighting.readFrom(in));
    count += in.readLong();
    if (in.readBoolean()) {
      scalars().mergeFrom(in);
    }
    if (in.readBoolean()) {
      elements().mergeFrom(in);
    }
    if (in.readBoolean()) {
      object();
      for (int left = in.readInt(); left > 0; left--) {
        under(Text.readString(in)).mergeFrom(in);
      }
    }
  }

  private int size() {
    int inKeys = keys().values().stream().mapToInt(Shape::size).sum();
    return 1 + inKeys + (elements == null ? 0 : elements.size());
  }

  /** A type that takes this place's values whatever their keys. */
  private String asMap() {
    if (scalars != null || (elements != null && keys != null)) {
      return "STRING";
    }
    return elements == null ? "MAP<STRING,STRING>" : "ARRAY<" + elements.asMap() + ">";
  }

  /** The way out of too many columns: most often one of them has keys that are data. */
  String remedy() {
    if (parent != null) {
      return parent.remedy();
    }
    Optional<Shape> widest = keys().values().stream().max(Comparator.comparingInt(Shape::size));
    return widest
        .filter(shape -> shape.size() > 1 && 2 * shape.size() >= size())
        .map(
            shape ->
                "Most are in %s: if its keys are data, read it with --column-type %s."
                    .formatted(
                        Excerpt.of(shape.column), Excerpt.of(shape.column + "=" + shape.asMap())))
        .orElse(
            "If the rows' keys are data, put them under one key and read that as a MAP<STRING,STRING> with --column-type. Otherwise choose the columns to keep with --schema.");
  }

  /** Bounds the memory of all the shapes of one survey. */
  private static final class Budget {
    private final int maxColumns;
    private final long maxKeyLength;
    private int columns;
    private long keyLength;

    Budget(int maxColumns) {
      this.maxColumns = maxColumns;
      maxKeyLength = Math.max(LEAST_KEY_BUDGET, (long) KEY_LENGTH * maxColumns);
    }

    void spend(String key, Shape owner) {
      columns++;
      keyLength += key.length();
      if (columns > maxColumns) {
        throw exceeded("more than %d columns, nested ones counted".formatted(maxColumns), owner);
      }
      if (keyLength > maxKeyLength) {
        throw exceeded("more than %d characters of different keys".formatted(maxKeyLength), owner);
      }
    }

    private static WriteException exceeded(String what, Shape owner) {
      return Condition.UNABLE_TO_INFER_SCHEMA.error(
          "The JSON input has %s. %s Or raise --input-option %s.",
          what, owner.remedy(), JsonInputOptions.MAX_COLUMNS.key());
    }
  }
}
