package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.TypeSurvey;
import dev.writepath.job.Setting;
import dev.writepath.layout.FileScan;
import dev.writepath.proto.SurveySpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** Settles the types that were not declared, by a pass over every row before the write. */
final class TypeInference {
  /** Up to here the driver is done with the input before its executors have started. */
  private static final Setting<Long> ON_DRIVER =
      Setting.bytes("writepath.input.inferOnDriver", "4m");

  private TypeInference() {}

  /**
   * Surveys the whole input, unless its format stores the types.
   *
   * @param fixed the columns whose types the user gave
   */
  static Optional<TypeSurvey> survey(
      String format,
      StructType columns,
      List<FileSplit> files,
      StructType fixed,
      boolean skipsBadRows,
      FormatContext context,
      InputHost host)
      throws IOException {
    FileScan scan = new FileScan(format, columns, StructType.of());
    Optional<TypeSurvey> possible = scan.newSurvey(fixed, context);
    if (possible.isEmpty()) {
      return possible;
    }
    TypeSurvey survey = possible.get();
    Input input =
        InputPlanner.pack(new InspectedInput(scan, files), List.of(), context, host.slots());
    Optional<List<byte[]>> saved = Optional.empty();
    if (input.bytes() > context.settings().get(ON_DRIVER)) {
      SurveySpec spec =
          SurveySpec.newBuilder()
              .setFixedColumns(fixed.ddl())
              .putAllOptions(context.options().asMap())
              .setSkipsBadRows(skipsBadRows)
              .build();
      saved = host.surveyOnExecutors(input, spec);
    }
    if (saved.isPresent()) {
      saved.get().forEach(survey::merge);
    } else {
      surveyHere(survey, files, skipsBadRows, context);
    }
    return possible;
  }

  private static void surveyHere(
      TypeSurvey survey, List<FileSplit> files, boolean skipsBadRows, FormatContext context)
      throws IOException {
    for (FileSplit file : files) {
      FormatContext own =
          new FormatContext(
              file.options(), context.settings(), context.conf(), BadRow.ignoredIf(skipsBadRows));
      if (file.length() > 0) {
        try (BatchReader reader = survey.read(file, own)) {
          reader.drain();
        }
      }
    }
  }
}
