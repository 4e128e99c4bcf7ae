package dev.writepath.format.infer;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.job.Options;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** In the tables, a bar parts the values of a column. */
class ColumnEvidenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '"',
      textBlock =
          """
      0|1||-15 => INT => 0|1|null|-15
      1| 2 |NA|\\N => INT => 1|2|null|null
      2147483647|-2147483648 => INT => 2147483647|-2147483648
      2147483648 => BIGINT => 2147483648
      -9223372036854775808|9223372036854775807 => BIGINT => -9223372036854775808|9223372036854775807
      9223372036854775808|1 => DECIMAL(19,0) => 9223372036854775808|1
      .097|1|-.5|1.50 => DOUBLE => 0.097|1.0|-0.5|1.5
      1e-05|2E3 => DOUBLE => 1.0E-5|2000.0
      -0|1 => DOUBLE => -0.0|1.0
      0.30000000000000004|1.7976931348623157e308 => DOUBLE => 0.30000000000000004|1.7976931348623157E308
      1|NaN|-inf|Infinity => DOUBLE => 1.0|NaN|-Infinity|Infinity
      9007199254740993|0.5 => DECIMAL(17,1) => 9007199254740993.0|0.5
      0.10000000000000001 => DECIMAL(17,17) => 0.10000000000000001
      1.00000000000000000001e+2 => DECIMAL(21,18) => 100.000000000000000001
      1,5|2|-0,25|1,234 => DOUBLE => 1.5|2.0|-0.25|1.234
      1.234,5|1.000|NaN => DOUBLE => 1234.5|1000.0|NaN
      1 234,5 => DOUBLE => 1234.5
      1,234.50|1,000|7 => DOUBLE => 1234.5|1000.0|7.0
      1'234.5 => DOUBLE => 1234.5
      1,234,567|1,234 => INT => 1234567|1234
      1.234|2.345 => DOUBLE => 1.234|2.345
      TRUE|false|True => BOOLEAN => true|false|true
      Yes|NO|N/A => BOOLEAN => true|false|null
      Y|n => BOOLEAN => true|false
      t|f => BOOLEAN => true|false
      2024-02-29|NULL => DATE => 2024-02-29|null
      31.12.2024|1.2.2024 => DATE => 2024-12-31|2024-02-01
      12/31/2024|1/2/2024 => DATE => 2024-12-31|2024-01-02
      2024/12/31|2024.01.02 => DATE => 2024-12-31|2024-01-02
      31-Dec-2024|Sept 1, 2024|02JAN2024|3 March 2024 => DATE => 2024-12-31|2024-09-01|2024-01-02|2024-03-03
      2024-01-02 03:04|2024-01-02T03:04:05.123456000 => TIMESTAMP_NTZ => 2024-01-02T03:04|2024-01-02T03:04:05.123456
      12/31/2024 12:05 AM|1/2/2024 1:05:06 pm => TIMESTAMP_NTZ => 2024-12-31T00:05|2024-01-02T13:05:06
      2024-01-02T03:04:05Z|2024-01-02 03:04 +0130 => TIMESTAMP => 2024-01-02T03:04:05Z|2024-01-02T01:34:00Z
      31.12.2024 9:00:00+01|31.12.2024 09:00 UTC => TIMESTAMP => 2024-12-31T08:00:00Z|2024-12-31T09:00:00Z
      """)
  void findsTheTypeThatKeepsEveryValue(String column, String type, String values) {
    assertThat(read(column, Optional.empty(), Options.NONE)).isEqualTo(type + " " + values);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1|007",
        "1|+1",
        "1|12D",
        "1|0x1F",
        "1.5|0E8",
        "12E3|7",
        "1|1_000",
        "1.",
        "00.5",
        "-",
        "1| ",
        "1.2.3",
        "|",
        "NA|NULL",
        "NA|US",
        "Nan",
        "123456789012345678901234567890123456789",
        "1.5e999",
        "1.5e-999",
        "9007199254740993|NaN",
        "1,234",
        "1,234|12.5",
        "1.234|1,5",
        "1,5|1.5",
        "12,34,567",
        "10.100.200.123",
        "555 123 456",
        "NO",
        "F|F",
        "Y|N|U",
        "true|no",
        "true|1",
        "01/02/2024",
        "31/12/24",
        "31-Dec-24",
        "31/12/2024|12/31/2024",
        "31.12.2024|01/02/2024",
        "2024-12-31|31.12.2024",
        "2023-02-29",
        "2024-12",
        "2024.1.5",
        "2024-01-02|2024-01-02 03:04",
        "2024-01-02 03:04|2024-01-02 03:04Z",
        "2024-01-02 03:04:05.1234567",
        "2024-01-02 03:04 IST",
        "2024-01-02 03:04+19:00",
        "12/31/2024 13:00 PM",
        "10:30"
      })
  void leavesTextWhatATypeWouldChangeOrGuess(String column) {
    Finding finding = Columns.survey(List.of(split(column)), Optional.empty(), Options.NONE);
    assertThat(finding.type()).isEqualTo(ScalarType.STRING);
    assertThat(finding.spelling()).isEqualTo(Spelling.PLAIN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      dateFormat => dd/MM/yyyy => 01/02/2024 => DATE 2024-02-01
      dateFormat => yyyyMMdd => 20240201 => DATE 2024-02-01
      dateFormat => yyyyMMdd => 20240201|7 => INT 20240201|7
      dateFormat => dd/MM/yyyy => 12/31/2024 => STRING 12/31/2024
      dateFormat => dd/MM/yyyy => 2024-12-31 => STRING 2024-12-31
      timestampFormat => dd/MM/yy HH:mm => 01/02/24 03:04 => TIMESTAMP 2024-02-01T03:04:00Z
      timestampNTZFormat => dd/MM/yy HH:mm => 01/02/24 03:04 => TIMESTAMP_NTZ 2024-02-01T03:04
      nanValue => 999 => 1|999 => DOUBLE 1.0|NaN
      nanValue => NA => 1,5|NA => DOUBLE 1.5|NaN
      """)
  void obeysTheOptions(String option, String value, String column, String expected) {
    assertThat(read(column, Optional.empty(), Options.NONE.with(option, value)))
        .isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      textBlock =
          """
      DECIMAL(9,2) => 1,5|NA => 1.50|null
      INT => 007|+1|NA => 7|1|null
      BOOLEAN => 1|0 => true|false
      BOOLEAN => no => false
      TIMESTAMP_NTZ => 31.12.2024|01.02.2024 03:04 => 2024-12-31T00:00|2024-02-01T03:04
      STRING => 1|NA => 1|NA
      """)
  void findsTheSpellingOfAFixedType(String type, String column, String values) {
    DataType fixed = StructType.parse("c " + type).field(0).type();
    assertThat(read(column, Optional.of(fixed), Options.NONE)).isEqualTo(type + " " + values);
  }

  @Test
  void aBadValueLeavesTheRestOfAFixedColumnReadable() {
    Finding finding =
        Columns.survey(List.of(split("oops|1,5")), Optional.of(ScalarType.DOUBLE), Options.NONE);
    assertThat(finding.spelling().notation()).isEqualTo(Notation.DECIMAL_COMMA);
  }

  private static String read(String column, Optional<DataType> fixed, Options options) {
    Finding finding = Columns.survey(List.of(split(column)), fixed, options);
    List<String> values =
        Columns.parse(split(column), finding, options).stream().map(String::valueOf).toList();
    return finding.type().sql() + " " + String.join("|", values);
  }

  private static List<String> split(String column) {
    return List.of(column.split("\\|", -1));
  }
}
