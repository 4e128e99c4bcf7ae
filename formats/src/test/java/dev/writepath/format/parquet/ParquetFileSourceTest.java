package dev.writepath.format.parquet;

import static dev.writepath.format.parquet.SourceFixture.foreign;
import static dev.writepath.format.parquet.SourceFixture.inspect;
import static dev.writepath.format.parquet.SourceFixture.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.Inspection;
import dev.writepath.format.parquet.calendar.Rebase;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Period;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.io.api.Binary;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Files from other writers, whole and damaged. */
class ParquetFileSourceTest {
  private static final Map<String, String> NONE = Map.of();

  @SuppressWarnings("NullAway.Init")
  @TempDir
  Path folder;

  @Test
  void oldListAndMapLayoutsAreUnderstood() throws IOException {
    Path file =
        foreign(
            folder,
            """
            repeated int32 bare;
            optional group two (LIST) { repeated int32 e; }
            optional group avro (LIST) { repeated group array { required int32 x; } }
            optional group t (LIST) { repeated group t_tuple { required int32 x; } }
            optional group grid (LIST) { repeated group array (LIST) { repeated int32 array; } }
            optional group m (MAP_KEY_VALUE) {
              repeated group map { required int32 k; optional int32 v; }
            }
            optional group keys (MAP) { repeated group key_value { required int32 key; } }
            """,
            row -> {
              row.addGroup("two").append("e", 1).append("e", 2);
              row.addGroup("avro").addGroup(0).add(0, 3);
              row.addGroup("t").addGroup(0).add(0, 4);
              Group grid = row.addGroup("grid");
              grid.addGroup(0).append("array", 5).append("array", 6);
              grid.addGroup(0);
              row.addGroup("m").addGroup(0).add(0, 7);
              row.addGroup("keys").addGroup(0).add(0, 8);
            });

    assertThat(rows("", NONE, file))
        .isEqualTo("[[], [1, 2], [[3]], [[4]], [[5, 6], []], {7=null}, [8]]");
  }

  @Test
  void unsignedIntegersAndDecimalsKeepTheirValues() throws IOException {
    Path file =
        foreign(
            folder,
            """
            required int32 a (UINT_8); required int32 b (UINT_32); required int64 c (UINT_64);
            required binary d (DECIMAL(4,1)); required fixed_len_byte_array(12) e (DECIMAL(9,2));
            """,
            row ->
                row.append("a", 255)
                    .append("b", -1)
                    .append("c", -1L)
                    .append("d", Binary.fromConstantByteArray(new byte[] {-1, -2}))
                    .append(
                        "e",
                        Binary.fromConstantByteArray(
                            ByteBuffer.allocate(12).putInt(8, 128).array())));

    assertThat(rows("", NONE, file))
        .isEqualTo("[255, 4294967295, 18446744073709551615, -0.2, 1.28]");
    assertThat(
            rows("A DOUBLE, b DECIMAL(21,1), d DECIMAL(30,2), e DECIMAL(12,3), z INT", NONE, file))
        .isEqualTo("[255.0, 4294967295.0, -0.20, 1.280, null]");
    assertRefused(() -> inspect("b INT", NONE, file), Condition.CANNOT_MERGE_SCHEMAS, "column b");
  }

  @Test
  void intervalsAreStoredAsIntegersAndKnownByTheFooter() throws IOException {
    StructType schema =
        StructType.parse("y INTERVAL YEAR TO MONTH, n INT, d ARRAY<INTERVAL DAY TO SECOND>");
    ColumnBatch batch = new ColumnBatch(schema);
    Values.appendRow(batch, List.of(Period.of(-1, -2, 0), 7, List.of(Duration.ofMillis(1500))));

    Path file = ParquetFiles.write(folder, batch, NONE);

    Group stored = ParquetFiles.read(file).get(0);
    assertThat(stored.getInteger("y", 0)).isEqualTo(-14);
    assertThat(stored.getGroup("d", 0).getGroup(0, 0).getLong(0, 0)).isEqualTo(1_500_000);
    assertThat(inspect("", NONE, file).schema()).isEqualTo(schema);
    assertThat(rows("", NONE, file)).isEqualTo("[P-1Y-2M, 7, [PT1.5S]]");
  }

  @Test
  void aDecimalBeyondItsPrecisionIsRefused() throws IOException {
    Path file = foreign(folder, "required int32 d (DECIMAL(2,1));", row -> row.add(0, 100));

    assertRefused(() -> rows("", NONE, file), Condition.VALUE_DOES_NOT_FIT, "10.0");
  }

  @Test
  void nanosecondsAreDroppedOnlyOnRequest() throws IOException {
    Path file =
        foreign(folder, "required int64 t (TIMESTAMP(NANOS,true));", row -> row.add(0, -1L));

    assertRefused(() -> rows("", NONE, file), Condition.VALUE_DOES_NOT_FIT, "truncateNanos");
    assertThat(rows("", Map.of("truncateNanos", "true"), file))
        .isEqualTo("[1969-12-31T23:59:59.999999Z]");
    assertThat(rows("t BIGINT", NONE, file)).isEqualTo("[-1]");
  }

  @Test
  void anInt96ThatOverflowedInSparkIsRead() throws IOException {
    long micros = 9_089_380_393_200_000_000L;
    long day = 86_400_000_000L;
    long julian = new BigDecimal(micros).add(new BigDecimal(2_440_588 * day)).longValue();
    NanoTime stored = new NanoTime((int) (julian / day), julian % day * 1000);
    Path file = foreign(folder, "required int96 t;", row -> row.add(0, stored));

    assertThat(rows("", NONE, file)).isEqualTo("[" + Values.toInstant(micros) + "]");
  }

  @Test
  void theFooterOrTheUserNamesTheCalendar() throws IOException {
    String date = "required int32 d (DATE);";
    Path spark2 =
        foreign(folder, date, Map.of(Rebase.VERSION_KEY, "2.4.8"), row -> row.add(0, -171_595));
    Path other = foreign(folder, date, row -> row.add(0, -171_595));

    assertThat(rows("", NONE, spark2, other)).isEqualTo("[1500-03-01] [1500-03-11]");
    assertThat(rows("", Map.of("datetimeRebaseMode", "legacy"), other)).isEqualTo("[1500-03-01]");
    assertRefused(
        () -> rows("", Map.of("datetimeRebaseMode", "exception"), other),
        Condition.VALUE_DOES_NOT_FIT,
        "datetimeRebaseMode");
    assertRefused(
        () -> rows("", Map.of("datetimeRebaseMode", "exception"), other),
        Condition.VALUE_DOES_NOT_FIT,
        other.toString());
  }

  @Test
  void schemasAreMergedByNameAtEveryDepth() throws IOException {
    Path first =
        foreign(
            folder,
            "required int32 id; optional group s { repeated int32 a; }",
            row -> row.append("id", 1).addGroup("s").append("a", 2).append("a", 3));
    Path second =
        foreign(
            folder,
            "optional group s { required int32 b; } required int64 ID;",
            row -> row.append("ID", 4L).addGroup("s").add(0, 5));
    Path text = foreign(folder, "required binary id (STRING);", row -> row.add(0, "x"));

    assertThat(inspect("", NONE, first, second).schema().ddl())
        .isEqualTo("id BIGINT, s STRUCT<a: ARRAY<INT>, b: INT>");
    assertThat(rows("", NONE, first, second)).isEqualTo("[1, [[2, 3], null]] [4, [null, 5]]");
    assertThat(rows("s STRUCT<b: INT>", NONE, first, second)).isEqualTo("[[null]] [[5]]");
    assertThat(rows("other INT", NONE, first)).isEqualTo("[null]");
    assertThat(inspect("id INT", NONE, first).warnings())
        .singleElement()
        .asString()
        .contains(": s.");
    assertRefused(
        () -> inspect("", NONE, first, second, text),
        Condition.CANNOT_MERGE_SCHEMAS,
        first + " and file:" + text);
  }

  @Test
  void declaredColumnsThatNoFileHasAreNamedAtEveryDepth() throws IOException {
    Path first =
        foreign(
            folder,
            "required int32 id; repeated group s { required int32 a; }",
            row -> row.add(0, 1));
    Path second = foreign(folder, "repeated group s { required int32 b; }", row -> {});

    assertThat(inspect("ID INT, s ARRAY<STRUCT<a: INT, b: INT>>", NONE, first, second).absence())
        .isEmpty();
    assertThat(
            inspect("key INT, s ARRAY<STRUCT<a: INT, c: INT>>", NONE, first, second)
                .absence()
                .orElseThrow())
        .contains(
            "declares key, s.element.c,", first.toString(), "s.element.a, s.element.b, id, s.");
  }

  @Test
  void namesThatDifferOnlyInCaseAreNotTakenForOne() throws IOException {
    Path file =
        foreign(
            folder,
            "required int32 a; required int32 A;",
            row -> row.append("a", 1).append("A", 2));

    assertRefused(() -> inspect("", NONE, file), Condition.COLUMN_ALREADY_EXISTS, "caseSensitive");
    assertThat(rows("", Map.of("spark.sql.caseSensitive", "true"), file)).isEqualTo("[1, 2]");
  }

  @Test
  void damageIsBlamedOnTheFileAndAMissingFileOnTheStore() throws IOException {
    Path file = foreign(folder, "required binary s (STRING);", row -> row.add(0, "needle"));
    Inspection whole = inspect("", NONE, file);
    byte[] bytes = Files.readAllBytes(file);
    bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("needle")]++;

    for (int length : new int[] {bytes.length, bytes.length - 1, 20, 0}) {
      Files.write(file, Arrays.copyOf(bytes, length));
      assertRefused(
          () -> rows("", NONE, file), Condition.MALFORMED_RECORD_IN_PARSING, file.toString());
    }
    Files.delete(file);
    assertThatThrownBy(() -> SourceFixture.read(whole, NONE, 1))
        .isInstanceOf(FileNotFoundException.class);
  }

  private static void assertRefused(ThrowingCallable call, Condition condition, String mention) {
    assertThatThrownBy(call)
        .hasMessageContaining(mention)
        .isInstanceOfSatisfying(
            WriteException.class, e -> assertThat(e.condition()).isEqualTo(condition));
  }
}
