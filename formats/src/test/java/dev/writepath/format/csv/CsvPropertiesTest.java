package dev.writepath.format.csv;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import de.siegmar.fastcsv.reader.CommentStrategy;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import de.siegmar.fastcsv.writer.QuoteStrategies;
import dev.writepath.format.FileSplit;
import dev.writepath.format.csv.dialect.CsvDialect;
import dev.writepath.format.csv.scan.CsvRecords;
import dev.writepath.format.csv.scan.CsvTokenizer;
import dev.writepath.format.csv.scan.RecordFinder;
import dev.writepath.format.lines.InputFile;
import dev.writepath.job.Options;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.lifecycle.AfterProperty;
import net.jqwik.api.lifecycle.BeforeProperty;

/** Holds the tokenizer against FastCSV, and splits against reading from the start. */
class CsvPropertiesTest {
  private static final String[] PIECES = {
    "a",
    "bc",
    ",",
    ";",
    "\t",
    "\"",
    "\"",
    "'",
    "\n",
    "\n",
    "\r",
    "\r\n",
    " ",
    "#",
    "\\",
    "é",
    "¬",
    "😀",
    "x".repeat(70)
  };

  private Path file;

  @BeforeProperty
  void createFile() throws IOException {
    file = Files.createTempFile("property", ".csv");
  }

  @AfterProperty
  void deleteFile() throws IOException {
    Files.delete(file);
  }

  @Property(seed = "1", tries = 1500)
  void tokenizesAnyWellFormedTextAsFastCsvDoes(@ForAll Random random) throws IOException {
    String delimiter = pick(random, ",", ";", "\t");
    String quote = pick(random, "\"", "'");
    boolean hasComments = random.nextBoolean();
    StringBuilder text = new StringBuilder();
    for (int fields = random.nextInt(30); fields > 0; fields--) {
      String value = text(random, 5);
      text.append(
          random.nextBoolean()
              ? quote
                  + value
                      .replace(quote, quote + quote)
                      .replace("\r", "")
                      .replace("\n", hasComments ? "" : "\r\n")
                  + quote
              : value.replaceAll("[\r\n" + delimiter + "]", "").replaceAll("^" + quote + "+", ""));
      text.append(pick(random, delimiter, delimiter, delimiter, "\n", "\r", "\r\n", "\n\n"));
    }
    text.append(pick(random, "", "end"));
    List<List<String>> expected;
    try (CsvReader<CsvRecord> reader =
        CsvReader.builder()
            .fieldSeparator(delimiter)
            .quoteCharacter(quote.charAt(0))
            .commentStrategy(hasComments ? CommentStrategy.SKIP : CommentStrategy.NONE)
            .allowExtraFields(true)
            .allowMissingFields(true)
            .ofCsvRecord(text.toString())) {
      expected = reader.stream().map(CsvRecord::getFields).toList();
    }
    Options options =
        Options.of(Map.of("sep", delimiter, "quote", quote, "comment", hasComments ? "#" : ""));

    assertThat(tokenize(text.toString(), options, 1 + random.nextInt(100))).isEqualTo(expected);
  }

  @Property(seed = "2", tries = 60)
  void anySplitSizeGivesTheRowsThatFastCsvWrote(@ForAll Random random) throws IOException {
    String delimiter = pick(random, ",", ";", "\t");
    List<List<String>> rows = new ArrayList<>();
    StringWriter text = new StringWriter();
    try (CsvWriter writer =
        CsvWriter.builder()
            .fieldSeparator(delimiter.charAt(0))
            .quoteStrategy(random.nextBoolean() ? QuoteStrategies.EMPTY : QuoteStrategies.NON_EMPTY)
            .lineDelimiter(pick(random, LineDelimiter.LF, LineDelimiter.CR, LineDelimiter.CRLF))
            .build(text)) {
      for (int count = random.nextInt(12); count > 0; count--) {
        rows.add(List.of(text(random, 4) + pick(random, "\n", "z"), "\n" + text(random, 4)));
        writer.writeRecord(rows.get(rows.size() - 1));
      }
    }
    CsvFixture csv =
        new CsvFixture(
            file,
            text.toString().getBytes(UTF_8),
            "x STRING, y STRING",
            "sep",
            delimiter,
            "maxRecordSize",
            pick(random, "600", "16m"));
    int splitSize = 1 + random.nextInt(pick(random, 10, 300));

    assertThat(csv.rows(splitSize)).isEqualTo(rows);
    assertThat(csv.splits(splitSize))
        .hasSize((text.toString().getBytes(UTF_8).length + splitSize - 1) / splitSize);
  }

  /**
   * The text is noise, malformed too, and the limit is low, so that the finder has to step back.
   */
  @Property(seed = "3", tries = 400)
  void theFinderAgreesWithReadingFromTheStart(@ForAll Random random) throws IOException {
    Options options =
        Options.of(
            Map.of(
                "maxRecordSize", pick(random, "12", "30", "80"),
                "sep", pick(random, ",", ",", ",,"),
                "escape", pick(random, "", "\\"),
                "comment", pick(random, "", "#"),
                "lineSep", pick(random, "", "", "\r\n"),
                "ignoreLeadingWhiteSpace", pick(random, "true", "false"),
                "ignoreTrailingWhiteSpace", pick(random, "true", "false")));
    String[] pieces = {
      "\r\n",
      "\r\n",
      pick(random, "\"", "\"\"", "a"),
      pick(random, "\"\r\n\"", ",", "\n"),
      pick(random, "a", "\\", "#", " ", ",")
    };
    byte[] text =
        Stream.generate(() -> pick(random, pieces))
            .limit(200)
            .collect(Collectors.joining())
            .getBytes(UTF_8);
    Files.write(file, text);
    FileSplit whole =
        new FileSplit(
            new org.apache.hadoop.fs.Path(file.toUri()), text.length, 0, text.length, options);
    CsvDialect dialect = new CsvDialect(options);

    try (InputFile csv = new InputFile(whole, CsvFixture.context(options).conf())) {
      CsvTokenizer fromStart = CsvTokenizer.at(csv, 0, text.length, dialect);
      for (int target = 0;
          target < text.length && fromStart.skipTo(target);
          target += 1 + random.nextInt(20)) {
        assertThat(new RecordFinder(csv, dialect).find(0, target)).isEqualTo(fromStart.position());
      }
    }
  }

  private static List<List<String>> tokenize(String text, Options options, int bufferSize)
      throws IOException {
    InputStream input = new ByteArrayInputStream(text.getBytes(UTF_8));
    CsvTokenizer tokenizer = new CsvTokenizer(input, 0, new CsvDialect(options), bufferSize);
    List<List<String>> rows = new ArrayList<>();
    while (tokenizer.next(Long.MAX_VALUE, 3)) {
      CsvRecords records = tokenizer.records();
      for (int record = 0; record < records.size(); record++) {
        assertThat(records.defect(record)).isNull();
        int first = records.firstField(record);
        rows.add(
            IntStream.range(first, first + records.width(record)).mapToObj(records::text).toList());
      }
    }
    return rows;
  }

  private static String text(Random random, int maxPieces) {
    return Stream.generate(() -> pick(random, PIECES))
        .limit(random.nextInt(maxPieces + 1))
        .collect(Collectors.joining());
  }

  @SafeVarargs
  private static <T> T pick(Random random, T... choices) {
    return choices[random.nextInt(choices.length)];
  }
}
