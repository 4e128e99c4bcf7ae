package dev.writepath.format.infer;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.StructType;
import dev.writepath.format.BadRow;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.csv.CsvFileSource;
import dev.writepath.format.lines.InputFixture;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The fields that CSV shows in place, against those of its batches. */
class FieldReaderTest {
  private static final String TEXT = "a STRING, b STRING, c STRING";

  /** One character for each byte. The last makes a row too wide. */
  private static final List<String> ASCII =
      List.of("1", " 2 ", "", "\"\"", "-", "\"-\"", "\"x\"\"y\"", "\"p,\nq\"", "NA", "4,5");

  private final FileSource source = new CsvFileSource();

  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"ascii", "\u00c3\u00a9", "not UTF-8 \u00ff"})
  void valuesRowsAndBadRowsAreTheSame(String oddValue) throws IOException {
    Random random = new Random(1);
    StringBuilder csv = new StringBuilder("c,a,b\n");
    for (int row = 0; row < 300; row++) {
      csv.append(
          random
              .ints(3, 0, ASCII.size() + 1)
              .mapToObj(i -> i < ASCII.size() ? ASCII.get(i) : oddValue)
              .collect(Collectors.joining(",", "", "\n")));
    }
    String[] options = {"sep", ",", "header", "true", "nullValue", "-", "encoding", "UTF-8"};
    byte[] bytes = csv.toString().getBytes(ISO_8859_1);
    InputFixture input = new InputFixture(source, folder.resolve("in.csv"), bytes, TEXT, options);

    List<String> inPlace = new ArrayList<>();
    List<String> copied = new ArrayList<>();
    for (FileSplit split : input.splits(1000)) {
      inPlace.addAll(seen(split, FieldReader.class::cast));
      copied.addAll(seen(split, BatchFields::new));
    }
    assertThat(inPlace).contains("0x\"y", "2 2 ").isEqualTo(copied);
  }

  /** What an observer of two columns is told, by column and then in order. */
  private List<String> seen(FileSplit split, Function<BatchReader, FieldReader> view)
      throws IOException {
    List<String> seen = new ArrayList<>();
    FieldReader.Observer observer =
        new FieldReader.Observer() {
          @Override
          public boolean wants(int column) {
            return column != 1;
          }

          @Override
          public void observe(int column, byte[] text, int[] bounds, int count) {
            for (int i = 0; i < 2 * count; i += 2) {
              seen.add(column + new String(text, bounds[i], bounds[i + 1] - bounds[i], ISO_8859_1));
            }
          }
        };
    FormatContext plain = InputFixture.context(split.options());
    BadRow.Sink badRows = row -> seen.add("bad row at " + row.line());
    FormatContext context =
        new FormatContext(plain.options(), plain.settings(), plain.conf(), Optional.of(badRows));
    try (BatchReader reader = source.open(split, StructType.parse(TEXT), context)) {
      FieldReader fields = view.apply(reader);
      for (int rows = fields.showNext(observer); rows > 0; rows = fields.showNext(observer)) {
        seen.add("rows: " + rows);
      }
    }
    seen.sort(Comparator.comparing(entry -> entry.charAt(0)));
    return seen;
  }
}
