package dev.writepath.format.parquet.page;

/**
 * How one column is cut into pages.
 *
 * @param pageBytes the most that a page's values take when plain, unless it holds only one
 * @param dictionaryBytes the most that a dictionary takes; 0 for no dictionary
 */
public record PageOptions(int pageBytes, int pageRows, int dictionaryBytes, boolean statistics) {
  /** Parquet sizes a page by an {@code int}, which must also hold what a codec makes of it. */
  public static final int MAX_BYTES = 1 << 30;
}
