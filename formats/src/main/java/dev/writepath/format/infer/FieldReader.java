package dev.writepath.format.infer;

import java.io.IOException;

/** A reader of text columns that can show their values where they lie, without copying them. */
public interface FieldReader {
  /** Looks at the values of some columns. */
  interface Observer {
    boolean wants(int column);

    /**
     * Takes the values of a run of rows that are neither null nor empty.
     *
     * @param bounds the start and end of each value in turn, which the observer may overwrite
     */
    void observe(int column, byte[] text, int[] bounds, int count);
  }

  /**
   * Shows the rows that the next batch would hold, and treats bad rows as reading it would.
   *
   * @return how many rows there were, or 0 at the end
   */
  int showNext(Observer observer) throws IOException;

  /** Shows the rows of the batch last read, in which there was no bad row. */
  void showLast(Observer observer);

  /** Where in the file's text the row starts whose value, now being observed, holds {@code at}. */
  long rowOffset(int column, int at);

  boolean isCommaSeparated();
}
