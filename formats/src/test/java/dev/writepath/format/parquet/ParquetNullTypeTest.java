package dev.writepath.format.parquet;

import static dev.writepath.format.parquet.SourceFixture.foreign;
import static dev.writepath.format.parquet.SourceFixture.inspect;
import static dev.writepath.format.parquet.SourceFixture.rows;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.format.Inspection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The type that pyarrow gives a column in which it saw no value. */
class ParquetNullTypeTest {
  private static final Map<String, String> NONE = Map.of();
  private static final String COLUMNS =
      """
      optional int32 note (%1$s);
      optional group tags (LIST) { repeated group list { optional int32 element (%1$s); } }
      optional group s { optional int32 day (%1$s); }
      optional group m (MAP) {
        repeated group key_value { required int32 key; optional int32 value (%1$s); }
      }
      """;

  @SuppressWarnings("NullAway.Init")
  @TempDir
  Path folder;

  @Test
  void takesTheTypeOfAnotherFileInEitherOrder() throws IOException {
    Path dates = foreign(folder, COLUMNS.formatted("DATE"), row -> row.add("note", 1));

    for (Path[] files : new Path[][] {{untyped(), dates}, {dates, untyped()}}) {
      Inspection found = inspect("", NONE, files);
      assertThat(found.schema().ddl())
          .isEqualTo("note DATE, tags ARRAY<DATE>, s STRUCT<day: DATE>, m MAP<INT, DATE>");
      assertThat(found.untyped()).isEmpty();
    }
    assertThat(rows("", NONE, untyped(), dates))
        .isEqualTo("[null, [null], [null], {7=null}] [1970-01-02, null, null, null]");
  }

  @Test
  void givesWayToANestedType() throws IOException {
    Path list = foreign(folder, "repeated int32 NOTE;", row -> row.add(0, 3));

    assertThat(rows("", NONE, untyped(), list))
        .isEqualTo("[null, [null], [null], {7=null}] [[3], null, null, null]");
  }

  @Test
  void aloneItIsTextAndKnownToBeUntyped() throws IOException {
    Inspection found = inspect("", NONE, untyped());

    assertThat(found.schema().ddl())
        .isEqualTo("note STRING, tags ARRAY<STRING>, s STRUCT<day: STRING>, m MAP<INT, STRING>");
    assertThat(found.untyped()).containsExactly("note", "tags.element", "s.day", "m.value");
  }

  @Test
  void isReadAsAnyDeclaredType() throws IOException {
    for (String type :
        new String[] {
          "BOOLEAN", "DECIMAL(30,2)", "TIMESTAMP", "ARRAY<INT>", "STRUCT<a: INT>", "MAP<INT, INT>"
        }) {
      String ddl =
          "note %1$s, tags ARRAY<%1$s>, s STRUCT<day: %1$s>, m MAP<INT, %1$s>".formatted(type);
      assertThat(rows(ddl, NONE, untyped())).isEqualTo("[null, [null], [null], {7=null}]");
    }
  }

  private Path untyped() throws IOException {
    return foreign(
        folder,
        COLUMNS.formatted("UNKNOWN"),
        row -> {
          row.addGroup("tags").addGroup(0);
          row.addGroup("s");
          row.addGroup("m").addGroup(0).add(0, 7);
        });
  }
}
