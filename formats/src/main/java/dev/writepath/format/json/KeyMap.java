package dev.writepath.format.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.format.value.Swar;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What belongs to each key of the objects at one place in the rows. Used by one thread.
 *
 * <p>Those objects mostly have their keys in one order. So the key that followed last time is tried
 * first, on the row's own bytes, and only a miss makes a string to look up.
 */
final class KeyMap<T> {
  private static final class Entry<T> {
    final byte[] key;
    final T value;

    /** The key's first word, and which bits of a word it fills. */
    final long head;

    final long mask;
    @Nullable Entry<T> successor;

    Entry(byte[] key, T value) {
      this.key = key;
      this.value = value;
      head = Swar.get(Arrays.copyOf(key, Long.BYTES), 0);
      mask = key.length >= Long.BYTES ? -1 : (1L << (Byte.SIZE * key.length)) - 1;
    }

    boolean isSpeltBy(byte[] text, int from, int to) {
      if (to - from != key.length) {
        return false;
      }
      return (key.length <= Long.BYTES && from <= text.length - Long.BYTES)
          ? (Swar.get(text, from) & mask) == head
          : Arrays.equals(key, 0, key.length, text, from, to);
    }
  }

  private final Map<String, Entry<T>> entries = new HashMap<>();

  /** The first key of the last object. */
  private @Nullable Entry<T> first;

  private @Nullable Entry<T> last;

  void put(String key, T value) {
    entries.put(key, new Entry<>(key.getBytes(UTF_8), value));
  }

  @Nullable T get(String key) {
    Entry<T> entry = entries.get(key);
    return entry == null ? null : entry.value;
  }

  /** Says that the next key is the first of its object. */
  void startObject() {
    last = null;
  }

  /** What belongs to the key at which {@code tokens} stand. */
  @Nullable T get(JsonTokens tokens) {
    byte[] text = tokens.text();
    Entry<T> found = last == null ? first : last.successor;
    if (found == null || !found.isSpeltBy(text, tokens.textStart(), tokens.textEnd())) {
      found = entries.get(tokens.string());
      if (found == null) {
        return null;
      }
      if (last == null) {
        first = found;
      } else {
        last.successor = found;
      }
    }
    last = found;
    return found.value;
  }

  /** A copy of the entries. */
  Map<String, T> toMap() {
    Map<String, T> map = new HashMap<>();
    entries.forEach((key, entry) -> map.put(key, entry.value));
    return map;
  }
}
