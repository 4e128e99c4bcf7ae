package dev.writepath.format.infer;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.FileSplit;
import dev.writepath.format.Inspection;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.job.Options;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Turns what was found for each column into a schema, options for the readers, and warnings. */
final class InferredSchema {
  private static final int NAMES_SHOWN = 8;

  private final List<Field> fields = new ArrayList<>();
  private final Set<String> untyped = new HashSet<>();
  private final Map<String, String> spellings = new HashMap<>();

  // The columns that share each remark, so that a wide file does not repeat it.
  private final Map<List<String>, List<String>> byNullWords = new LinkedHashMap<>();
  private final Map<List<Notation>, List<String>> byDoubt = new LinkedHashMap<>();
  private final Map<Notation, List<String>> byNotation = new LinkedHashMap<>();

  void add(String column, Finding finding) {
    Field field = new Field(column, finding.type());
    fields.add(field);
    if (finding.isUntyped()) {
      untyped.add(field.quotedName());
    }
    Spelling spelling = finding.spelling();
    if (!spelling.equals(Spelling.PLAIN)) {
      spellings.put(Spelling.optionName(column), spelling.optionValue());
    }
    if (!spelling.nullWords().isEmpty()) {
      remark(byNullWords, spelling.nullWords(), field);
    }
    if (spelling.notation() != Notation.PLAIN) {
      remark(byNotation, spelling.notation(), field);
    }
    if (!finding.doubt().isEmpty()) {
      remark(byDoubt, finding.doubt(), field);
    }
  }

  Inspection applyTo(Inspection inspected, List<String> outlierWarnings) {
    List<String> warnings = new ArrayList<>(inspected.warnings());
    byNullWords.forEach((words, columns) -> warnings.add(nullWarning(words, columns)));
    byDoubt.forEach((notations, columns) -> warnings.add(doubtWarning(notations, columns)));
    warnings.addAll(outlierWarnings);
    List<String> detected = new ArrayList<>(inspected.detected());
    byNotation.forEach(
        (notation, columns) -> detected.add(notation.description() + " in " + name(columns)));
    List<FileSplit> files = inspected.files().stream().map(this::withSpellings).toList();
    return new Inspection(
        new StructType(fields), files, warnings, detected, untyped, Optional.empty());
  }

  private FileSplit withSpellings(FileSplit file) {
    Map<String, String> options = new HashMap<>(file.options().asMap());
    // The notation that was found replaces the expected one, even if it is the standard notation.
    options.keySet().removeIf(name -> name.startsWith(Spelling.OPTION_PREFIX));
    options.putAll(spellings);
    return new FileSplit(
        file.path(), file.fileLength(), file.start(), file.length(), Options.of(options));
  }

  private static String nullWarning(List<String> words, List<String> columns) {
    return "%s %s read as null in %s. To keep the text, give --column-type NAME=STRING."
        .formatted(String.join(" and ", words), words.size() == 1 ? "is" : "are", name(columns));
  }

  private static String doubtWarning(List<Notation> notations, List<String> columns) {
    if (notations.equals(List.of(Notation.DECIMAL_COMMA))) {
      return ("Values such as 2,4 in %s stay text, because in a comma-separated file they may be lists."
              + " If they are fractions, give --column-type NAME=DOUBLE.")
          .formatted(name(columns));
    }
    return notations.contains(Notation.DAY_FIRST)
        ? ("The dates in %s stay text, because day and month could be swapped. To settle it, give"
                + " --input-option dateFormat=dd/MM/yyyy or the like, or timestampNTZFormat for times.")
            .formatted(name(columns))
        : "The numbers in %s stay text, because their separator could mark thousands or a fraction."
            .formatted(name(columns));
  }

  private static <K> void remark(Map<K, List<String>> columns, K remark, Field field) {
    columns.computeIfAbsent(remark, first -> new ArrayList<>()).add(field.quotedName());
  }

  private static String name(List<String> columns) {
    int shown = Math.min(columns.size(), NAMES_SHOWN);
    return (columns.size() == 1 ? "the column " : "the columns ")
        + String.join(", ", columns.subList(0, shown))
        + (shown < columns.size() ? " and " + (columns.size() - shown) + " more" : "");
  }
}
