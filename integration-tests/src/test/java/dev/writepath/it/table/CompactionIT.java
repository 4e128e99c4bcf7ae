package dev.writepath.it.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Trees;
import dev.writepath.job.CompactRequest;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.zip.GZIPInputStream;
import org.apache.iceberg.expressions.Expressions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Compaction of folders and tables. The lab's scenarios have its races and crashes. */
class CompactionIT extends SharedWarehouse {
  private Path out;

  @BeforeEach
  void nameOutput() {
    out = folder.resolve(UUID.randomUUID().toString());
  }

  @Test
  void onlySmallFilesAreGatheredAndTheirFoldersKeepTheirNames() throws Exception {
    append(rows("1007", "2a b", "3alone").partitionBy("p").option("compression", "zstd"));
    append(rows("4007", "5a b").option("compression", "zstd"));
    Files.move(out.resolve("p=a b"), out.resolve("p=a%20b"));
    Path hidden = Trees.write(out.resolve("p=007/_note"), "stays");
    List<Path> alone = Trees.visibleFiles(out.resolve("p=alone"));

    assertThat(session.compact(request().dryRun()).plan().orElseThrow().replaced().get(0).files())
        .isEqualTo(4);
    assertThat(Trees.visibleFiles(out)).hasSize(5);
    assertThat(session.compact(request()).written().rows()).isEqualTo(4);

    assertThat(Trees.visibleFiles(out))
        .hasSize(3)
        .containsAll(alone)
        .allMatch(file -> file.toString().endsWith(".zstd.parquet"));
    assertThat(DuckDb.select("id", out.resolve("p=007"))).containsExactly("1", "4");
    assertThat(DuckDb.select("id", out.resolve("p=a%20b"))).containsExactly("2", "5");
    assertThat(hidden).exists();
    assertThat(session.compact(request()).status()).isEqualTo(WriteResult.Status.SKIPPED);
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc", "json"})
  void rowsStayInTheirBuckets(String format) throws Exception {
    for (int i = 0; i < 2; i++) {
      append(rows("1a", "2a", "3a", "4a").format(format).bucketBy(2, List.of("id")));
    }

    assertThat(session.compact(request()).written().rows()).isEqualTo(8);

    assertThat(Trees.visibleFiles(out)).hasSize(2);
    // An append hashes the rows of each bucket's file, and refuses any that is misplaced.
    append(rows("5a").bucketBy(2, List.of("id")));
  }

  @Test
  void csvKeepsEveryByteAndOneHeader() throws Exception {
    for (String row : List.of("{'n':'1.50','s':'007'}", "{'n':'2e3','s':'a\\nn;s\\nb'}")) {
      append(
          json("n STRING, s STRING", row)
              .format("csv")
              .option("header", "true")
              .option("sep", ";")
              .option("compression", "gzip"));
    }

    session.compact(request());

    assertThat(unzipped())
        .singleElement()
        .isIn("n;s\n1.50;007\n2e3;\"a\nn;s\nb\"\n", "n;s\n2e3;\"a\nn;s\nb\"\n1.50;007\n");
  }

  @Test
  void equalFirstRowsAreNotTakenForAHeader() throws Exception {
    append(rows("1a").format("csv").option("compression", "gzip"));
    append(rows("1a").option("compression", "gzip"));

    session.compact(request());

    assertThat(unzipped()).containsExactly("1,a\n1,a\n");
  }

  @Test
  void wordsAboveWordsNeedTheUserToSay() throws Exception {
    for (int i = 0; i < 2; i++) {
      append(
          json("s STRING", "{'s':'x'}", "{'s':'y'}")
              .format("csv")
              .option("header", "false")
              .option("compression", "gzip"));
    }

    assertThatThrownBy(() -> session.compact(request()))
        .hasMessageContaining("--option header=false");
    session.compact(request().option("header", "false"));

    assertThat(unzipped()).containsExactly("x\ny\nx\ny\n");
  }

  @Test
  void aColumnTypeMendsFilesThatDisagree() throws Exception {
    append(json("n INT", "{'n':1}"));
    append(json("n FLOAT", "{'n':2.5}").conf("writepath.output.checkDestination", "false"));

    assertThatThrownBy(() -> session.compact(request().columnType("n", "INT")))
        .hasMessageContaining("without loss");
    session.compact(request().columnType("n", "DOUBLE"));

    assertThat(DuckDb.select("n, typeof(n)", out)).containsExactly("1.0|DOUBLE", "2.5|DOUBLE");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "orc"})
  void aColumnOfAnyPlainTypeBecomesText(String format) throws Exception {
    append(json("id INT, n INT", "{'id':1,'n':7}", "{'id':2}").format(format));
    WriteRequest.Builder code = json("id INT, n STRING", "{'id':3,'n':'A12'}");
    assertThatThrownBy(() -> append(code)).hasMessageContaining("--column-type 'n=STRING'");
    append(code.format(format).conf("writepath.output.checkDestination", "false"));
    append(
        json("id INT, n TIMESTAMP", "{'id':4,'n':'2024-03-01T10:00:00.000001Z'}")
            .format(format)
            .conf("writepath.output.checkDestination", "false"));

    session.compact(request().columnType("N", "STRING"));

    Path copy = folder.resolve("text-" + format);
    session.write(WriteRequest.from(out.toString()).to(copy.toString()));
    assertThat(DuckDb.select("id, n", copy))
        .containsExactly("1|7", "2|null", "3|A12", "4|2024-03-01T10:00:00.000001Z");
  }

  @Test
  void filesWithoutRowsStayToNameTheColumns() throws Exception {
    append(rows());
    append(rows());

    assertThat(session.compact(request()).status()).isEqualTo(WriteResult.Status.SKIPPED);
    assertThat(Trees.visibleFiles(out)).hasSize(2);
  }

  @Test
  void whatWouldChangeIsRefused() throws Exception {
    Files.createDirectories(out);
    for (String name : List.of("a", "b")) {
      DuckDb.execute("COPY (SELECT uuid() AS id) TO '%s/%s.parquet'".formatted(out, name));
    }
    List<String> before = Trees.list(out);

    assertThatThrownBy(() -> session.compact(request())).hasMessageContaining("another type");
    assertThat(Trees.list(out)).isEqualTo(before);
    Trees.write(out.resolve("_spark_metadata/0"), "v1");
    assertThatThrownBy(() -> session.compact(request())).hasMessageContaining("a stream's output");
  }

  @Test
  void aTableIsCompactedInAReplaceSnapshotAndThenWidened() throws Exception {
    String table = "table:db.small";
    session.write(rows("1a", "2b").partitionBy("p").to(table));
    session.write(rows("3a").mode(SaveMode.APPEND).to(table));
    CompactRequest request = CompactRequest.of(table);

    assertThat(session.compact(request).written().rows()).isEqualTo(2);

    assertThat(iceberg.load("small").currentSnapshot().operation()).isEqualTo("replace");
    assertThat(iceberg.files("small", Expressions.alwaysTrue())).hasSize(2);
    assertThat(session.compact(request).status()).isEqualTo(WriteResult.Status.SKIPPED);

    session.compact(request.columnType("id", "BIGINT"));
    assertThat(iceberg.rows("small")).containsExactly("1|a", "2|b", "3|a");
    session.compact(request.columnType("id", "DECIMAL(21,1)"));
    assertThat(iceberg.rows("small")).containsExactly("1.0|a", "2.0|b", "3.0|a");
    assertThatThrownBy(() -> session.compact(request.columnType("id", "INT")))
        .hasMessageContaining("without loss");
    session.compact(request.columnType("id", "STRING"));
    session.write(
        json("id STRING, p STRING", "{'id':'x','p':'a'}").mode(SaveMode.APPEND).to(table));
    assertThat(iceberg.rows("small")).containsExactly("1.0|a", "2.0|b", "3.0|a", "x|a");
  }

  private CompactRequest request() {
    return CompactRequest.of(out.toString());
  }

  private void append(WriteRequest.Builder rows) {
    session.write(rows.mode(SaveMode.APPEND).to(out.toString()));
  }

  private List<String> unzipped() throws IOException {
    List<String> texts = new ArrayList<>();
    for (Path file : Trees.visibleFiles(out)) {
      try (InputStream text = new GZIPInputStream(Files.newInputStream(file))) {
        texts.add(new String(text.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return texts;
  }
}
