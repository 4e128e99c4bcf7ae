package dev.writepath.data;

import java.nio.ByteBuffer;

/** Bulk moves of offset arrays, in which row {@code r} runs from element r to element r + 1. */
final class Offsets {
  private Offsets() {}

  /** Gives the target's rows from {@code at} on the lengths of a range of the source's rows. */
  static void copyRange(int[] source, int from, int to, int[] target, int at) {
    int shift = Math.addExact(target[at], source[to] - source[from]) - source[to];
    for (int i = 1; i <= to - from; i++) {
      target[at + i] = source[from + i] + shift;
    }
  }

  /** Gives the target's rows from {@code at} on the lengths of the source's {@code rows}. */
  static void copyRows(int[] source, int[] rows, int[] target, int at) {
    int end = target[at];
    for (int i = 0; i < rows.length; i++) {
      end = Math.addExact(end, source[rows[i] + 1] - source[rows[i]]);
      target[at + i + 1] = end;
    }
  }

  static void write(int[] offsets, int rows, ByteBuffer target) {
    target.asIntBuffer().put(offsets, 1, rows);
    target.position(target.position() + rows * Integer.BYTES);
  }

  static void read(ByteBuffer source, int[] offsets, int rows) {
    source.asIntBuffer().get(offsets, 1, rows);
    source.position(source.position() + rows * Integer.BYTES);
  }
}
