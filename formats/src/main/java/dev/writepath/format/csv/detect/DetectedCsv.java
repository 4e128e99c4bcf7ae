package dev.writepath.format.csv.detect;

import dev.writepath.format.FileSplit;
import java.util.List;

/**
 * What one file says of itself. Whether it has a header may take the other files to settle.
 *
 * @param firstCells those of the table's first row; none if it has no row with a value
 * @param isUnlikeRest whether there are more rows, and none repeats a cell of the first
 */
record DetectedCsv(
    FileSplit split,
    List<String> firstCells,
    FirstLine firstLine,
    boolean isUnlikeRest,
    List<String> detected,
    List<String> warnings) {}
