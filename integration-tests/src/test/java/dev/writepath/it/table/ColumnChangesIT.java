package dev.writepath.it.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.VectorizedRowBatch;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;
import org.apache.orc.Writer;
import org.junit.jupiter.api.Test;

/** {@code --drop} and {@code --rename}, from every kind of input. */
class ColumnChangesIT extends SharedWarehouse {
  @Test
  void everyInputSwapsAndDropsItsColumns() throws IOException {
    for (String format : List.of("csv", "json", "parquet", "orc", "table")) {
      String input = format.equals("table") ? "table:db.source" : folder + "/in-" + format;
      WriteRequest.Builder source =
          json("x INT, a INT, b STRING, p INT", "{'x':0,'a':1,'b':'two','p':3}").partitionBy("p");
      if (format.equals("csv")) {
        source.option("header", "true");
      }
      session.write(source.format(format.replace("table", "parquet")).to(input));
      Path out = folder.resolve("out-" + format);
      WriteRequest.Builder changed =
          WriteRequest.from(input)
              .drop(List.of("X"))
              .rename("a", "b")
              .rename("B", "a")
              .rename("p", "x");
      session.write(changed.partitionBy("x").format("json").to(out.toString()));
      session.write(changed.format("parquet").to("table:db.from_" + format));
      assertThat(linesIn(out)).as(format).containsExactly("x=3 {'b':1,'a':'two'}");
      assertThat(printed("from_" + format)).as(format).containsExactly("{'b':1,'a':'two','x':3}");
    }
  }

  @Test
  void theDestinationGoesByNewNamesAndDeclaredTypesByOldOnes() throws IOException {
    session.write(
        json("zip STRING, n BIGINT, on DATE", "{'zip':'01234','n':1,'on':null}")
            .to("table:db.typed"));
    session.write(
        csv("code,count,when,junk", "94110,2,,oops")
            .columnType("count", "INT")
            .columnType("junk", "INT")
            .drop(List.of("junk"))
            .rename("code", "zip")
            .rename("count", "n")
            .rename("when", "on")
            .mode(SaveMode.APPEND)
            .to("table:db.typed"));
    session.write(
        json("zip STRING, junk INT", "{'zip':'1','junk':{'a':[]}}")
            .option("mergeSchema", "true")
            .drop(List.of("junk"))
            .mode(SaveMode.APPEND)
            .to("table:db.typed"));
    assertThat(iceberg.rows("typed"))
        .containsExactly("01234|1|null", "1|null|null", "94110|2|null");
  }

  @Test
  void aDroppedColumnOfOrcIsNotDecodedUnlessColumnsGoByPosition() throws IOException {
    String input = folder + "/undecoded";
    TypeDescription type = TypeDescription.fromString("struct<junk:string,n:int>");
    VectorizedRowBatch row = type.createRowBatch();
    ((BytesColumnVector) row.cols[0]).setRef(0, new byte[] {-2}, 0, 1);
    ((LongColumnVector) row.cols[1]).vector[0] = 1;
    row.size = 1;
    try (Writer writer =
        OrcFile.createWriter(
            new org.apache.hadoop.fs.Path(input + "/a.orc"),
            OrcFile.writerOptions(new Configuration()).setSchema(type))) {
      writer.addRowBatch(row);
    }
    WriteRequest.Builder asText = WriteRequest.from(input).format("json");
    assertThatThrownBy(() -> session.write(asText.to(input + "-all")))
        .hasMessageContaining("UTF-8");
    session.write(asText.drop(List.of("junk")).to(input + "-named"));
    session.write(json("a INT, b INT", "{'a':0,'b':1}").format("orc").to(input + "-sound"));
    session.write(
        asText
            .inputs(List.of(input + "-sound"))
            .schema("junk INT, m INT")
            .inputOption("orc.force.positional.evolution", "true")
            .to(input + "-counted"));
    assertThat(linesIn(Path.of(input + "-named"))).containsExactly("{'n':1}");
    assertThat(linesIn(Path.of(input + "-counted"))).containsExactly("{'m':1}");
  }

  @Test
  void typesFromASampleAreStillChecked() throws IOException {
    for (String last : List.of("7", "7.5")) {
      Path out = folder.resolve("sampled" + last);
      session.write(
          csv("junk,n", "1,1\n".repeat(20_000) + "oops," + last)
              .drop(List.of("junk"))
              .rename("n", "m")
              .format("json")
              .conf("writepath.input.inferOnDriver", "1k")
              .to(out.toString()));
      assertThat(linesIn(out)).hasSize(20_001).endsWith("{'m':" + last + "}");
    }
  }

  @Test
  void aStreamKeepsToItsChanges() throws IOException {
    Path inbox = Files.createDirectory(folder.resolve("inbox"));
    Path out = folder.resolve("streamed");
    WriteRequest.Builder request =
        WriteRequest.from(inbox.toString())
            .drop(List.of("junk"))
            .rename("when", "on")
            .partitionBy("month(on)")
            .format("json");
    for (String rows : List.of("when,junk\n2024-01-31,1\n", "junk,when\noops,2024-02-01\n")) {
      Files.writeString(inbox.resolve(rows.length() + ".csv"), rows);
      stream(request.to(out.toString()));
    }
    assertThat(linesIn(out))
        .containsExactly(
            "on_month=2024-01 {'on':'2024-01-31'}", "on_month=2024-02 {'on':'2024-02-01'}");
    assertThatThrownBy(() -> stream(request.drop(List.of()).to(out.toString())))
        .hasMessageContaining("--drop junk --rename when=on");
  }

  @Test
  void changesThatMakeNoSenseAreRefused() throws IOException {
    String out = folder.resolve("refused").toString();
    assertRefused(
        rows("1a").drop(List.of("q")).to(out), Condition.UNRESOLVED_COLUMN, "Choose from: id, p.");
    assertRefused(
        rows("1a").rename("q", "r").to(out), Condition.UNRESOLVED_COLUMN, "--rename names 'q'");
    assertRefused(
        rows("1a").rename("id", "P").to(out), Condition.COLUMN_ALREADY_EXISTS, "'id' and 'p'");
    assertRefused(rows("1a").rename("id", "").to(out), Condition.INVALID_ARGUMENT, "no name");
    assertRefused(
        rows("1a").drop(List.of("id")).rename("ID", "n").to(out),
        Condition.INVALID_ARGUMENT,
        "once");
    assertRefused(
        rows("1a").drop(List.of("id", "p")).to(out), Condition.INVALID_ARGUMENT, "every column");
  }

  private void stream(WriteRequest request) {
    session.stream(StreamRequest.availableNow(request, folder + "/state"), batch -> {});
  }

  private WriteRequest.Builder csv(String header, String rows) throws IOException {
    Path file =
        Files.writeString(folder.resolve(UUID.randomUUID() + ".csv"), header + "\n" + rows + "\n");
    return WriteRequest.from(file.toString()).inputOption("header", "true");
  }
}
