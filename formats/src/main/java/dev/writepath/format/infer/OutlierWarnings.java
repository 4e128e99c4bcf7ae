package dev.writepath.format.infer;

import dev.writepath.data.Field;
import dev.writepath.format.FileSplit;
import dev.writepath.format.lines.InputFile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Names the cells that keep columns from having a type, each with its line. */
final class OutlierWarnings {
  /** A row of units may spoil every column of a wide file. */
  private static final int MOST = 8;

  private record Spoilt(Field column, Outliers.Few outliers) {}

  private final List<Spoilt> columns = new ArrayList<>();

  void add(Field column, Outliers.Few outliers) {
    columns.add(new Spoilt(column, outliers));
  }

  /** Reads each file that is named up to its last such cell, to count lines. */
  List<String> word(List<FileSplit> files, Configuration conf) throws IOException {
    List<Spoilt> shown =
        columns.stream()
            .sorted(Comparator.comparing(spoilt -> spoilt.outliers.first()))
            .limit(MOST)
            .toList();
    List<String> warnings = new ArrayList<>();
    for (FileSplit file : files) {
      String name = file.path().toString();
      List<Spoilt> here =
          shown.stream().filter(spoilt -> spoilt.outliers.first().file().equals(name)).toList();
      if (!here.isEmpty()) {
        try (InputFile input = new InputFile(file, conf)) {
          for (Spoilt spoilt : here) {
            warnings.add(word(spoilt, input.lineAt(spoilt.outliers.first().rowOffset())));
          }
        }
      }
    }
    if (columns.size() > MOST) {
      warnings.add("A few values keep %d more columns text.".formatted(columns.size() - MOST));
    }
    return warnings;
  }

  private static String word(Spoilt spoilt, long line) {
    Outliers.Few few = spoilt.outliers;
    return ("The column %s stays text because of %d of its %d values%s %s on line %d of %s. If that"
            + " row is no data, remove it, or give --column-type NAME=TYPE and --bad-rows.")
        .formatted(
            spoilt.column.quotedName(),
            few.count(),
            few.values(),
            few.count() == 1 ? ":" : ", the first being",
            few.first().excerpt(),
            line,
            few.first().file());
  }
}
