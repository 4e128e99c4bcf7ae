package dev.writepath.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.DataType;
import java.util.Optional;

/**
 * What the values of a column show about one family of types. Used by one thread.
 *
 * <p>It depends only on the set of values, not on their order or on how they were shared out.
 */
public abstract class TypeEvidence {
  /** In {@link #flags}: some value is not of this family. Subclasses use the higher bits. */
  static final int RULED_OUT = 1;

  int flags;

  TypeEvidence() {}

  /** Takes note of a value that is not null. Returns false if it rules this family out. */
  public final boolean add(byte[] text, int from, int to) {
    if (from < to && note(text, from, to)) {
      return true;
    }
    flags |= RULED_OUT;
    return false;
  }

  public final boolean add(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return add(bytes, 0, bytes.length);
  }

  /** Whether no further value can make a difference. */
  public final boolean isRuledOut() {
    return (flags & RULED_OUT) != 0;
  }

  /** The type that keeps every value, if there were values and there is one. */
  public final Optional<DataType> type() {
    return flags == 0 || isRuledOut() ? Optional.empty() : conclude();
  }

  /** Like {@link #type()}, but {@code preferred} wherever that keeps every value too. */
  public final Optional<DataType> type(DataType preferred) {
    return isReadable() ? concludeAs(preferred).or(this::conclude) : Optional.empty();
  }

  /** All the evidence. It is zero before the first value. */
  public long save() {
    return flags;
  }

  public void merge(long saved) {
    flags |= (int) saved;
  }

  /**
   * Adds values until one rules the family out.
   *
   * @param bounds the start and end of each value in turn
   */
  void addAll(byte[] text, int[] bounds, int count) {
    for (int i = 0; i < count && !isRuledOut(); i++) {
      add(text, bounds[2 * i], bounds[2 * i + 1]);
    }
  }

  /** Forgets every value. */
  void clear() {
    flags = 0;
  }

  /** Whether a type that the user fixed can be read from the values. */
  boolean isReadable() {
    return flags != 0 && !isRuledOut();
  }

  /** Whether the text is of this family. If so, it leaves some flag set. */
  abstract boolean note(byte[] text, int from, int to);

  abstract Optional<DataType> conclude();

  /** The given type if it keeps every value, or else a wider one of its kind, if that does. */
  Optional<DataType> concludeAs(DataType preferred) {
    return Optional.empty();
  }
}
