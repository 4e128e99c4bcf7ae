package dev.writepath.layout;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.api.Test;

/** The expected names are those that Spark 4.3.0 wrote. */
class PartitionFoldersTest {
  private static final ZoneId KOLKATA = ZoneId.of("Asia/Kolkata");

  @Test
  void escapesExactlyWhatSparkEscapes() {
    assertThat(folder("\"#%'*/:=?[\\]^{\u007f\t\u001f"))
        .isEqualTo("p=%22%23%25%27%2A%2F%3A%3D%3F%5B%5C%5D%5E%7B%7F%09%1F");
    assertThat(folder(" }..+&,<>|~東京😀")).isEqualTo("p= }..+&,<>|~東京😀");
    assertThat(PartitionFolders.path(List.of("a=b", "c"), List.of("1", "2")))
        .isEqualTo("a%3Db=1/c=2");
  }

  @Test
  void nullAndEmptyShareTheDefaultPartition() {
    assertThat(folder(null)).isEqualTo(folder("")).isEqualTo("p=__HIVE_DEFAULT_PARTITION__");
  }

  @Test
  void refusesWhatNoFolderCanBeCalled() {
    assertThat(folder("x".repeat(253))).hasSize(255);
    for (String value : List.of("x".repeat(254), "/".repeat(85), "😀".repeat(64), "a\0b")) {
      assertThatThrownBy(() -> folder(value))
          .isInstanceOfSatisfying(
              WriteException.class,
              e -> assertThat(e.condition()).isEqualTo(Condition.INVALID_PARTITION_VALUE))
          .hasMessageContaining("the column p,");
    }
  }

  @Test
  void spellsNumbersAsSparkCastsThem() {
    assertThat(text("BOOLEAN", true)).isEqualTo("true");
    assertThat(text("TINYINT", -128)).isEqualTo("-128");
    assertThat(text("SMALLINT", 300)).isEqualTo("300");
    assertThat(text("INT", null)).isNull();
    assertThat(text("BIGINT", Long.MIN_VALUE)).isEqualTo("-9223372036854775808");
    assertThat(text("FLOAT", 0.1f)).isEqualTo("0.1");
    assertThat(text("FLOAT", -0.0f)).isEqualTo("-0.0");
    assertThat(text("DOUBLE", 1e10)).isEqualTo("1.0E10");
    assertThat(text("DECIMAL(9,2)", new BigDecimal("1.5"))).isEqualTo("1.50");
    assertThat(text("DECIMAL(38,20)", new BigDecimal("1E-20"))).isEqualTo("0.00000000000000000001");
  }

  @Test
  void readsBinaryAsText() {
    assertThat(text("BINARY", new byte[] {-1, 'A'})).isEqualTo("\ufffdA");
  }

  @Test
  void spellsTimesAsSparkCastsThem() {
    assertThat(text("DATE", LocalDate.of(1500, 3, 1))).isEqualTo("1500-03-01");
    assertThat(text("DATE", LocalDate.of(10000, 1, 1))).isEqualTo("+10000-01-01");
    assertThat(text("DATE", LocalDate.of(-44, 3, 15))).isEqualTo("-0044-03-15");
    assertThat(text("TIMESTAMP", Instant.parse("1969-12-31T23:59:59.999999Z")))
        .isEqualTo("1970-01-01 05:29:59.999999");
    assertThat(text("TIMESTAMP", Instant.parse("1800-01-01T00:00:00Z")))
        .isEqualTo("1800-01-01 05:53:28");
    assertThat(text("TIMESTAMP_NTZ", LocalDateTime.parse("2024-01-01T10:00:00.500")))
        .isEqualTo("2024-01-01 10:00:00.5");
    assertThat(text("TIMESTAMP_NTZ", LocalDateTime.of(12000, 1, 1, 0, 0)))
        .isEqualTo("+12000-01-01 00:00:00");
  }

  private static String folder(String value) {
    return PartitionFolders.path(List.of("p"), Collections.singletonList(value));
  }

  private static String text(String type, Object value) {
    ColumnVector column = ColumnVector.of(StructType.parse("p " + type).field(0).type());
    Values.append(column, value);
    return PartitionValues.text(column, 0, KOLKATA);
  }

  @Test
  void escapedBytesAreUtf8WhereTheyCanBe() {
    assertThat(PartitionFolders.unescape("Z%C3%BCrich%2f%F0%9F%8C%8D+%")).isEqualTo("Zürich/🌍+%");
    assertThat(PartitionFolders.unescape("Z%FCrich")).isEqualTo("Zürich");
    assertThat(PartitionFolders.unescape("%25C3%25BC")).isEqualTo("%C3%BC");
  }
}
