package dev.writepath.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.TypeSurvey;
import dev.writepath.format.csv.CsvFileSource;
import dev.writepath.format.lines.InputFixture;
import dev.writepath.format.value.parse.ValueFormats;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ColumnSurveyTest {
  private static final String CSV =
      """
      id;kg;day;due;zip
      1;2;01.02.2024;01/02/2024;75011
      NA;1,5;31.12.2024;03/04/2024;01240
      3000000000;"";;;NA
      """;
  private static final String TEXT = "id STRING, kg STRING, day STRING, due STRING, zip STRING";
  private static final StructType NONE = StructType.of();

  @TempDir Path folder;

  private final FileSource source = new CsvFileSource();

  @Test
  void everySplitSizeGivesTheSameInspection() throws IOException {
    Inspection whole = survey(Long.MAX_VALUE, NONE);
    assertThat(whole.schema().ddl())
        .isEqualTo("id BIGINT, kg DOUBLE, day DATE, due STRING, zip STRING");
    assertThat(whole.detected())
        .containsExactly(
            "numbers such as 1234,5 in the column kg",
            "dates such as 31/12/2024 in the column day");
    assertThat(whole.warnings())
        .satisfiesExactly(
            warning -> assertThat(warning).contains("NA is read as null in the column id."),
            warning -> assertThat(warning).contains("column due", "dateFormat"));
    for (long size : new long[] {1, 7, 40}) {
      assertThat(survey(size, NONE)).isEqualTo(whole);
    }
  }

  @Test
  void theSpellingsReachTheReaders() throws IOException {
    ValueFormats formats = Columns.formats(survey(7, NONE).files().get(0).options());
    assertThat(formats.forColumn("id").nullWords()).containsExactly("NA");
    assertThat(formats.forColumn("ID").nullWords()).isEmpty();
    assertThat(formats.forColumn("zip").nullWords()).isEmpty();
  }

  @Test
  void withoutInferenceOnlyFixedColumnsHaveAType() throws IOException {
    assertThat(survey(7, StructType.parse("KG FLOAT"), "inferSchema", "false").schema().ddl())
        .isEqualTo(TEXT.replace("kg STRING", "kg FLOAT"));
  }

  @Test
  void aGivenNullValueIsTheOnlyOne() throws IOException {
    assertThat(survey(7, NONE, "nullValue", "-", "emptyValue", "none").schema().ddl())
        .startsWith("id STRING, kg DOUBLE");
  }

  @Test
  void commasInACommaSeparatedFileNeedProofToBeDecimalMarks() throws IOException {
    String csv = "a,b\n3,3\n\"2,2\",\"2,2\"\n\"2,4\",\"1.234,5\"\n";
    Inspection found = surveyPair(csv, NONE);
    assertThat(found.schema().ddl()).isEqualTo("a STRING, b DOUBLE");
    assertThat(found.warnings()).singleElement().asString().contains("column a", "NAME=DOUBLE");
    assertThat(surveyPair(csv, StructType.parse("a DOUBLE")).detected())
        .containsExactly("numbers such as 1234,5 in the columns a, b");
  }

  @Test
  void theFirstOfAFewCellsThatKeepAColumnTextIsNamed() throws IOException {
    String csv = "a,b\n1,\"\"\"day\"\"\"\n\n" + "2,31.12.2024\n".repeat(30) + "Total,n.a.\n";
    assertThat(surveyPair(csv, NONE).warnings())
        .satisfiesExactly(
            warning ->
                assertThat(warning).contains("column b", "2 of its 32", "'\"day\"' on line 2 of"),
            warning -> assertThat(warning).contains("column a", "'Total' on line 34 of", "in.csv"));
  }

  @Test
  void aColumnOfTextHasNoOutliers() throws IOException {
    String csv = "a,b\n" + "F,1\nF,one\n".repeat(120) + "M,2\n";
    assertThat(surveyPair(csv, NONE).warnings()).isEmpty();
  }

  private Inspection survey(long splitSize, StructType fixed, String... more) throws IOException {
    String[] options =
        Stream.concat(Stream.of("sep", ";", "header", "true"), Stream.of(more))
            .toArray(String[]::new);
    return survey(CSV, TEXT, splitSize, fixed, options);
  }

  /**
   * Surveys a comma-separated file of two columns, and holds that the split size does not matter.
   */
  private Inspection surveyPair(String csv, StructType fixed) throws IOException {
    String ddl = "a STRING, b STRING";
    Inspection whole = survey(csv, ddl, Long.MAX_VALUE, fixed, "header", "true");
    for (long size : new long[] {3, 40}) {
      assertThat(survey(csv, ddl, size, fixed, "header", "true")).isEqualTo(whole);
    }
    return whole;
  }

  private Inspection survey(
      String csv, String ddl, long splitSize, StructType fixed, String... options)
      throws IOException {
    InputFixture input =
        new InputFixture(source, folder.resolve("in.csv"), csv.getBytes(UTF_8), ddl, options);
    FileSplit file = input.splits(Long.MAX_VALUE).get(0);
    StructType columns = StructType.parse(ddl);
    FormatContext context = InputFixture.context(file.options());
    TypeSurvey whole = new ColumnSurvey(source, columns, fixed, context);
    int rows = 0;
    for (FileSplit split : input.splits(splitSize)) {
      TypeSurvey part = new ColumnSurvey(source, columns, fixed, context);
      try (BatchReader reader = part.read(split, InputFixture.context(split.options()))) {
        for (ColumnBatch batch = reader.next(); batch != null; batch = reader.next()) {
          rows += batch.size();
        }
      }
      whole.merge(part.save());
    }
    assertThat(rows).isEqualTo(input.rows().size());
    return whole.conclude(
        new Inspection(columns, List.of(file), List.of(), List.of()), PreferredTypes.NONE);
  }
}
