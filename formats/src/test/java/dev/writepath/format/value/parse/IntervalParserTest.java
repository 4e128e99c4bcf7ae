package dev.writepath.format.value.parse;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.IntervalType;
import dev.writepath.data.Values;
import dev.writepath.format.value.IntervalPrinter;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IntervalParserTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      YEAR_TO_MONTH  | -178956970-8                 | -178956970-8
      YEAR_TO_MONTH  | interval -'-1-2' year to month | 1-2
      DAY_TO_SECOND  | -106751991 04:00:54.775808   | -106751991 04:00:54.775808
      HOUR_TO_MINUTE | -1:2                         | -01:02
      SECOND         | +5.250000000                 | 05.25
      """)
  void printsWhatItParsed(IntervalType type, String text, String fields) {
    ColumnVector vector = ColumnVector.of(type);
    assertThat(new IntervalParser(type).append(text, vector)).isTrue();
    Values.append(vector, Values.get(vector, 0));
    assertThat(IntervalPrinter.text(vector, 1))
        .isEqualTo("INTERVAL '%s' %s", fields, type.qualifier());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      YEAR_TO_MONTH | 178956970-8
      YEAR_TO_MONTH | 1-12
      YEAR          | INTERVAL '1' MONTH
      DAY_TO_SECOND | 106751991 04:00:54.775808
      DAY_TO_HOUR   | 1 24
      MINUTE        | 1.5
      SECOND        | 0.0000001
      """)
  void refusesWhatDoesNotFit(IntervalType type, String text) {
    ColumnVector vector = ColumnVector.of(type);
    assertThat(new IntervalParser(type).append(text, vector)).isFalse();
    assertThat(vector.size()).isZero();
  }
}
