package dev.writepath.driver.stream;

/**
 * The part of a file that no batch has committed.
 *
 * @param start 0 for a new file, and else the length that it had when it was last taken
 */
record UnreadRows(ListedFile file, long start) {
  long bytes() {
    return file.length() - start;
  }
}
