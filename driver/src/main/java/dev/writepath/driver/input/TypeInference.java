package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.TypeSurvey;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import dev.writepath.layout.FileScan;
import dev.writepath.proto.SurveySpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeSet;

/**
 * Settles the types that were not declared. Every row has a say: in a pass before the write, or
 * during the write as a check of {@link SampledTypes}.
 */
final class TypeInference {
  /** Up to here the driver is done with the input before its executors have started. */
  private static final Setting<Long> ON_DRIVER =
      Setting.bytes("writepath.input.inferOnDriver", "4m");

  private static final Setting<Boolean> FROM_SAMPLE =
      Setting.flag("writepath.input.inferFromSample", true);

  /** The input with its types, and what has to check them if they come from a sample. */
  record Result(Inspection typed, Optional<SampledTypes> sampled) {}

  private final FileScan scan;
  private final Inspection inspected;
  private final StructType fixed;
  private final boolean skipsBadRows;
  private final FormatContext context;

  /**
   * @param fixed the columns whose types the user gave
   */
  TypeInference(
      String format,
      Inspection inspected,
      StructType fixed,
      boolean skipsBadRows,
      FormatContext context) {
    this.scan = new FileScan(format, inspected.schema(), StructType.of());
    this.inspected = inspected;
    this.fixed = fixed;
    this.skipsBadRows = skipsBadRows;
    this.context = context;
  }

  /** Empty if the format stores its types. */
  Optional<Result> infer(InputVersions versions, PreferredTypes preferred, InputHost host)
      throws IOException {
    TypeSurvey survey = scan.newSurvey(fixed, context).orElse(null);
    if (survey == null) {
      return Optional.empty();
    }
    List<FileSplit> files = versions.addTo(inspected.files());
    Input input =
        InputPlanner.pack(new InspectedInput(scan, files), List.of(), context, host.slots());
    boolean isLarge = input.bytes() > context.settings().get(ON_DRIVER);
    // With a folder for bad rows, a value that does not fit would be set aside and not widen its
    // type.
    if (isLarge && !skipsBadRows && context.settings().get(FROM_SAMPLE) && host.maySample()) {
      Optional<Result> assumed = fromSample(input, survey, preferred);
      if (assumed.isPresent()) {
        host.tookSample();
        return assumed;
      }
    }
    Optional<List<byte[]>> saved =
        isLarge ? host.surveyOnExecutors(input, spec()) : Optional.empty();
    if (saved.isPresent()) {
      saved.get().forEach(survey::merge);
    } else {
      for (FileSplit file : files) {
        if (file.length() > 0) {
          try (BatchReader rows = open(survey, file)) {
            rows.drain();
          }
        }
      }
    }
    return Optional.of(new Result(survey.conclude(inspected, preferred), Optional.empty()));
  }

  /** Reads one batch each of the first, the middle and the last split. */
  private Optional<Result> fromSample(Input input, TypeSurvey whole, PreferredTypes preferred)
      throws IOException {
    List<FileSplit> splits =
        input.splits().stream()
            .flatMap(List::stream)
            .sorted(Comparator.comparing(FileSplit::path).thenComparingLong(FileSplit::start))
            .toList();
    TypeSurvey sample = scan.newSurvey(fixed, context).orElseThrow();
    Inspection assumed;
    try {
      for (int index : new TreeSet<>(List.of(0, splits.size() / 2, splits.size() - 1))) {
        try (BatchReader rows = open(sample, splits.get(index))) {
          rows.next();
        }
      }
      assumed = sample.conclude(inspected, preferred);
    } catch (WriteException e) {
      // The whole input may not have this fault, or have another first.
      return Optional.empty();
    }
    // A column that is empty in the sample is too likely to have a value somewhere.
    if (!assumed.untyped().isEmpty()) {
      return Optional.empty();
    }
    Inspection toWrite =
        new Inspection(
            assumed.schema(),
            forSurveys(assumed.files()),
            inspected.warnings(),
            assumed.detected());
    SampledTypes sampled = new SampledTypes(spec(), whole, inspected, preferred, assumed);
    return Optional.of(new Result(toWrite, Optional.of(sampled)));
  }

  /** Gives the files back the options that only a survey needs, and its conclusion drops. */
  private List<FileSplit> forSurveys(List<FileSplit> typed) {
    List<FileSplit> files = new ArrayList<>();
    for (FileSplit file : typed) {
      Map<String, String> options =
          new HashMap<>(inspected.files().get(files.size()).options().asMap());
      options.putAll(file.options().asMap());
      files.add(
          new FileSplit(
              file.path(), file.fileLength(), file.start(), file.length(), Options.of(options)));
    }
    return files;
  }

  private SurveySpec spec() {
    return SurveySpec.newBuilder()
        .setFixedColumns(fixed.ddl())
        .putAllOptions(context.options().asMap())
        .setSkipsBadRows(skipsBadRows)
        .build();
  }

  private BatchReader open(TypeSurvey survey, FileSplit split) throws IOException {
    return survey.read(
        split,
        new FormatContext(
            split.options(), context.settings(), context.conf(), BadRow.ignoredIf(skipsBadRows)));
  }
}
