package dev.writepath.format.infer;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.job.Options;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Text takes its destination's type only where that keeps every value. */
class PreferredTypesTest {
  private static final List<String> NUMBERS =
      List.of("INT", "BIGINT", "FLOAT", "DOUBLE", "DECIMAL(9,2)", "DECIMAL(30,0)");

  @ParameterizedTest(name = "{0} for {1} is {2}")
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          94110 10001                      | STRING        | STRING
          1.50 NA                          | STRING        | STRING
          01234                            | INT           | STRING
          +1                               | INT           | STRING
          12E3                             | DOUBLE        | STRING
          2 NA                             | BIGINT        | BIGINT
          2.0 3.00                         | INT           | INT
          2.5                              | INT           | DOUBLE
          -0.0                             | INT           | DOUBLE
          3000000000                       | INT           | BIGINT
          3000000000.0                     | INT           | DOUBLE
          2 3                              | DOUBLE        | DOUBLE
          NaN                              | DOUBLE        | DOUBLE
          9007199254740993                 | DOUBLE        | BIGINT
          0.1 3.1415927                    | FLOAT         | FLOAT
          3.14159265                       | FLOAT         | DOUBLE
          16777217                         | FLOAT         | INT
          1.5 2.250                        | DECIMAL(9,2)  | DECIMAL(9,2)
          1.005                            | DECIMAL(9,2)  | DOUBLE
          12345678.5                       | DECIMAL(9,2)  | DECIMAL(10,2)
          1.234,5                          | DECIMAL(9,2)  | DECIMAL(9,2)
          1,234                            | INT           | STRING
          no                               | BOOLEAN       | BOOLEAN
          NA                               | DATE          | DATE
          31.12.2024                       | DATE          | DATE
          01/02/2024                       | DATE          | STRING
          2024-03-01T10:00                 | DATE          | TIMESTAMP_NTZ
          2024-03-01 2024-03-01T10:00      | TIMESTAMP_NTZ | TIMESTAMP_NTZ
          2024-03-01T10:00Z                | TIMESTAMP_NTZ | TIMESTAMP
          2024-03-01T10:00                 | TIMESTAMP     | TIMESTAMP
          """)
  void aTypeIsTakenOnlyIfItKeepsEveryValue(String values, String preferred, String expected) {
    List<String> column = List.of(values.split(" "));

    Finding finding = conclude(List.of(column), preferred);

    assertThat(finding.type().sql()).isEqualTo(expected);
    assertThat(Columns.parse(column, finding, Options.NONE)).hasSameSizeAs(column);
  }

  @Property(seed = "13", tries = 4000, shrinking = ShrinkingMode.OFF)
  void noNumberChangesWhateverIsPreferredAndHoweverTheColumnIsSplit(@ForAll long seed) {
    Random random = new Random(seed);
    String alphabet = "00001112359" + List.of(".", ".-", ".e-").get(random.nextInt(3));
    List<String> column = new ArrayList<>();
    for (int row = random.nextInt(3); row >= 0; row--) {
      StringBuilder text = new StringBuilder();
      random
          .ints(1 + random.nextInt(12), 0, alphabet.length())
          .forEach(i -> text.append(alphabet.charAt(i)));
      column.add(text.toString());
    }
    String preferred = NUMBERS.get(random.nextInt(NUMBERS.size()));

    Finding finding = conclude(List.of(column), preferred);

    assertThat(conclude(column.stream().map(List::of).toList(), preferred)).isEqualTo(finding);
    if (finding.type() != ScalarType.STRING && finding.spelling().equals(Spelling.PLAIN)) {
      List<@Nullable Object> values = Columns.parse(column, finding, Options.NONE);
      for (int i = 0; i < column.size(); i++) {
        assertThat(column.get(i)).doesNotMatch("-?0\\d.*");
        assertThat(new BigDecimal(shortest(values.get(i))))
            .as("%s as %s", column, finding)
            .isEqualByComparingTo(column.get(i));
      }
    }
  }

  private static String shortest(Object number) {
    if (number instanceof Float single) {
      return NumberOutput.toString(single.floatValue(), true);
    }
    return number instanceof Double value
        ? NumberOutput.toString(value.doubleValue(), true)
        : number.toString();
  }

  private static Finding conclude(List<List<String>> parts, String preferred) {
    return Columns.evidence(parts, Optional.empty(), Options.NONE)
        .conclude(StructType.parse("c " + preferred).field(0).type());
  }
}
