package dev.writepath.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Comparator;

/**
 * A value of the input, to name in a warning. Cells are ordered by their place.
 *
 * @param rowOffset where its row starts in the file's text
 */
record Cell(String file, long rowOffset, String excerpt) implements Comparable<Cell> {
  private static final Comparator<Cell> BY_PLACE =
      Comparator.comparing(Cell::file).thenComparingLong(Cell::rowOffset);

  static Cell read(ByteBuffer saved) {
    return new Cell(readText(saved), saved.getLong(), readText(saved));
  }

  byte[] toBytes() {
    byte[] name = file.getBytes(UTF_8);
    byte[] value = excerpt.getBytes(UTF_8);
    return ByteBuffer.allocate(2 * Integer.BYTES + Long.BYTES + name.length + value.length)
        .putInt(name.length)
        .put(name)
        .putLong(rowOffset)
        .putInt(value.length)
        .put(value)
        .array();
  }

  @Override
  public int compareTo(Cell other) {
    return BY_PLACE.compare(this, other);
  }

  private static String readText(ByteBuffer saved) {
    byte[] text = new byte[saved.getInt()];
    saved.get(text);
    return new String(text, UTF_8);
  }
}
