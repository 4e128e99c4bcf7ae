package dev.writepath.it.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.driver.WriteSession;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A write that takes its types from a sample ends just as one that surveys every row first. */
class SampledTypesIT {
  /** For each kind of column: its usual value, and then values that change what is inferred. */
  private static final List<List<String>> CSV_VALUES =
      List.of(
          List.of("12", "3000000000", "1.0", "007", "+5", "NA", "x", "-0"),
          List.of("1.5", "0.12345678901234567891", "1e400", "NaN", "\"1,5\"", "null"),
          List.of("2024-03-01", "2024-03-01 00:00:00", "2024-3-1", "01/03/2024"),
          List.of("true", "yes", "TRUE", ""),
          List.of("word", "12", ""));

  private static final List<List<String>> JSON_VALUES =
      List.of(
          List.of("12", "1.0", "99999999999999999999", "\"12\"", "null", "1,\"late\":2"),
          List.of("1.5", "0.12345678901234567891", "\"NaN\"", "[1]"),
          List.of("\"2024-03-01\"", "\"2024-03-01T00:00:00\"", "\"soon\"", "20240301"),
          List.of(
              "{\"a\":1,\"b\":2}", "{\"b\":2,\"a\":1}", "{\"c\":1}", "{\"A\":1}", "{}", "{\"a\":"),
          List.of("[1]", "[1.5]", "[[1]]", "[]", "{}"));

  private static final List<Event> EVENTS = new CopyOnWriteArrayList<>();
  private static WriteSession session;

  @TempDir Path folder;

  @BeforeAll
  static void open() {
    session =
        WriteSession.builder()
            .cores(2)
            .conf("writepath.input.inferOnDriver", "0")
            .listener(EVENTS::add)
            .open();
  }

  @AfterAll
  static void close() {
    session.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "json"})
  void typesRowsAndWarningsAreThoseOfAFullSurvey(String format) throws Exception {
    Random random = new Random(1);
    List<List<String>> values = format.equals("csv") ? CSV_VALUES : JSON_VALUES;
    Set<Long> jobCounts = new HashSet<>();
    for (int column = 0; column < values.size(); column++) {
      for (String odd : values.get(column)) {
        Path in = input(format, values, column, odd, random.nextInt(60));
        String splitBytes = Integer.toString(Files.readAllBytes(in).length / random.nextInt(4, 7));
        WriteRequest.Builder request =
            WriteRequest.from(in.toString()).conf("spark.sql.files.maxPartitionBytes", splitBytes);

        List<Object> sampled = outcome(request);
        jobCounts.add(jobs());
        request.conf("writepath.input.inferFromSample", "false");
        assertThat(sampled).as("%s in column %d", odd, column).isEqualTo(outcome(request));
      }
    }
    assertThat(jobCounts).as("one pass where the sample holds, and else three").contains(1L, 3L);
  }

  @Test
  void anOverwriteUnderAProtocolThatDeletesFirstGetsOneTry() throws Exception {
    Path out = folder.resolve("out");
    WriteRequest request =
        lateFraction().protocol("v1").mode(SaveMode.OVERWRITE).to(out.toString());
    EVENTS.clear();
    session.write(request);

    assertThat(EVENTS)
        .filteredOn(event -> event.step() == Step.SETUP_JOB && event.phase() == Event.Phase.BEGAN)
        .hasSize(1);
    assertThat(DuckDb.select("sum(c0)", out)).containsExactly("709.5");
  }

  @Test
  void aTableAndAFolderThatMustBeNewStartAgain() throws Exception {
    Path out = folder.resolve("out");
    Path lake = folder.resolve("lake");
    session.write(lateFraction().mode(SaveMode.IGNORE).to(out.toString()));
    EVENTS.clear();
    session.write(lateFraction().conf(Settings.WAREHOUSE.key(), lake.toString()).to("table:a.b"));

    assertThat(jobs()).isEqualTo(3);
    assertThat(DuckDb.select("sum(c0)", out)).containsExactly("709.5");
    assertThat(DuckDb.query("SELECT sum(c0) FROM '%s/**/*.parquet'".formatted(lake)))
        .containsExactly("709.5");
  }

  private WriteRequest.Builder lateFraction() throws IOException {
    return WriteRequest.from(input("csv", CSV_VALUES, 0, "1.5", 15).toString())
        .conf("spark.sql.files.maxPartitionBytes", "300");
  }

  /** Sixty rows of the usual values, but for one cell. */
  private Path input(String format, List<List<String>> values, int column, String odd, int row)
      throws IOException {
    boolean isCsv = format.equals("csv");
    List<String> lines = new ArrayList<>(isCsv ? List.of("c0,c1,c2,c3,c4") : List.of());
    for (int r = 0; r < 60; r++) {
      StringJoiner line = isCsv ? new StringJoiner(",") : new StringJoiner(",", "{", "}");
      for (int c = 0; c < values.size(); c++) {
        line.add(
            (isCsv ? "" : "\"c" + c + "\":")
                + (r == row && c == column ? odd : values.get(c).get(0)));
      }
      lines.add(line.toString());
    }
    return Files.write(Files.createTempFile(folder, "in", "." + format), lines);
  }

  private List<Object> outcome(WriteRequest.Builder request) throws Exception {
    Path out = Files.createTempDirectory(folder, "job").resolve("out");
    EVENTS.clear();
    try {
      session.write(request.to(out.toString()));
    } catch (WriteException e) {
      return List.of(e.condition(), Files.exists(out));
    }
    String files = "'%s/*.parquet'".formatted(out);
    return List.of(
        DuckDb.query("SELECT typeof(t), t::VARCHAR FROM %s t ORDER BY ALL".formatted(files)),
        EVENTS.stream()
            .filter(event -> event.step() == Step.WARNING)
            .map(event -> event.call().argument(Call.MESSAGE))
            .toList());
  }

  private static long jobs() {
    return EVENTS.stream().filter(event -> event.step() == Step.JOB_PLANNED).count();
  }
}
