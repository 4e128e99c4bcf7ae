package dev.writepath.data;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Condition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SchemaParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      a long, b Integer NOT NULL, c: real   | a BIGINT, b INT, c FLOAT
      a dec, b NUMERIC(5), c decimal(38, 2) | a DECIMAL(10,0), b DECIMAL(5,0), c DECIMAL(38,2)
      `a b` byte, `x``y` short, été date    | `a b` TINYINT, `x``y` SMALLINT, `été` DATE
      m map<string,array<struct<x int>>>    | m MAP<STRING, ARRAY<STRUCT<x: INT>>>
      struct<a:timestamp_ltz,b:struct<>>    | a TIMESTAMP, b STRUCT<>
      struct struct<a int>                  | struct STRUCT<a: INT>
      a int comment 'x, \\' y', b int comment "" | a INT, b INT
      """)
  void readsSparksSpellingsAndItsOwn(String text, String ddl) {
    StructType schema = StructType.parse(text);
    assertThat(schema.ddl()).isEqualTo(ddl);
    assertThat(StructType.parse(ddl)).isEqualTo(schema);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '~',
      textBlock =
          """
      id               | PARSE_SYNTAX_ERROR   | a type at character 3
      a INT,           | PARSE_SYNTAX_ERROR   | a column name at character 7
      a INT b INT      | PARSE_SYNTAX_ERROR   | a comma or the end at character 7
      a ARRAY<INT      | PARSE_SYNTAX_ERROR   | '>' at character 12
      `a INT           | PARSE_SYNTAX_ERROR   | a closing backquote
      a INT COMMENT 'x | PARSE_SYNTAX_ERROR   | where it ends
      a DECIMAL(x)     | PARSE_SYNTAX_ERROR   | a number at character 11
      a DECIMAL(39,0)  | UNSUPPORTED_DATATYPE | DECIMAL(39,0)
      a INTERVAL DAY TO MONTH | PARSE_SYNTAX_ERROR | DAY TO SECOND
      a TIME(3)        | UNSUPPORTED_TIME_TYPE | STRING
      a VARCHAR(3)     | UNSUPPORTED_CHAR_OR_VARCHAR_AS_STRING | STRING
      a VOID           | UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE | STRING
      unit price INT   | UNSUPPORTED_DATATYPE | backquotes
      """)
  void saysWhereTheTextGoesWrong(String text, Condition condition, String message) {
    assertThatThrownBy(() -> StructType.parse(text))
        .hasFieldOrPropertyWithValue("condition", condition)
        .hasMessageContaining(message);
  }

  @Test
  void endlessNestingIsAnErrorAndNotAnOverflow() {
    assertThatThrownBy(() -> StructType.parse("a " + "ARRAY<".repeat(100_000)))
        .hasMessageContaining("nested at most");
  }
}
