package dev.writepath.format.infer;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import java.io.IOException;
import java.util.List;

/** Surveys a format that gives each column as text. */
public final class ColumnSurvey implements TypeSurvey {
  private final FileSource source;
  private final StructType columns;
  private final StructType fixed;

  public ColumnSurvey(
      FileSource source, StructType columns, StructType fixed, FormatContext context) {
    this.source = source;
    this.columns = columns;
    this.fixed = fixed;
  }

  @Override
  public BatchReader read(FileSplit split, FormatContext context) throws IOException {
    return source.open(split, columns, context);
  }

  @Override
  public byte[] save() {
    return new byte[0];
  }

  @Override
  public void merge(byte[] saved) {}

  @Override
  public Inspection conclude(Inspection inspected) {
    List<Field> fields =
        columns.fields().stream()
            .map(
                field ->
                    fixed.fields().stream()
                        .filter(given -> given.name().equals(field.name()))
                        .findFirst()
                        .orElse(field))
            .toList();
    return new Inspection(
        new StructType(fields), inspected.files(), inspected.warnings(), inspected.detected());
  }
}
