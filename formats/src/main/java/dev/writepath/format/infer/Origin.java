package dev.writepath.format.infer;

import java.util.function.IntToLongFunction;

/**
 * Where a run of one column's values comes from.
 *
 * @param rowOffset from an index within a value to where its row starts in the file's text
 */
record Origin(String file, boolean isCommaSeparated, IntToLongFunction rowOffset) {}
