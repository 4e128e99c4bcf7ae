package dev.writepath.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.StructType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemasTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          TINYINT          | BIGINT                    | true
          BIGINT           | INT                       | false
          INT              | DOUBLE                    | true
          BIGINT           | DOUBLE                    | false
          INT              | DECIMAL(12,2)             | true
          INT              | DECIMAL(11,2)             | false
          DECIMAL(5,2)     | DECIMAL(5,3)              | false
          TIMESTAMP_NTZ    | TIMESTAMP                 | false
          MAP<INT, FLOAT>  | MAP<BIGINT, DOUBLE>       | true
          STRUCT<a: INT>   | STRUCT<b: INT, a: BIGINT> | true
          STRUCT<a: INT>   | STRUCT<b: INT>            | false
          """)
  void aTypeWidensOnlyWithoutLoss(String from, String to, boolean widens) {
    assertThat(Schemas.widens(column(from).field(0).type(), column(to).field(0).type()))
        .isEqualTo(widens);
  }

  @Test
  void decimalsMergeToOneThatHoldsBoth() {
    assertThat(Schemas.merge(column("ARRAY<DECIMAL(5,0)>"), column("ARRAY<DECIMAL(4,3)>"), false))
        .isEqualTo(column("ARRAY<DECIMAL(8,3)>"));
    assertThatThrownBy(() -> Schemas.merge(column("DECIMAL(38,0)"), column("DECIMAL(2,1)"), false))
        .hasMessageContaining("column c is DECIMAL(38,0)");
  }

  private static StructType column(String type) {
    return StructType.parse("c " + type);
  }
}
