package dev.writepath.it.table;

import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.apache.iceberg.expressions.Expressions.bucket;
import static org.apache.iceberg.expressions.Expressions.equal;
import static org.apache.iceberg.expressions.Expressions.isNaN;
import static org.apache.iceberg.expressions.Expressions.isNull;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.apache.iceberg.types.Types.NestedField.required;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.StructType;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What we write to a table, as stock Iceberg reads it. */
class TableWriteIT extends SharedWarehouse {
  private static final String SCALARS =
      "flag BOOLEAN, tiny TINYINT, small SMALLINT, i INT, l BIGINT, f FLOAT, d DOUBLE, d9 DECIMAL(9,2), d18 DECIMAL(18,2), d38 DECIMAL(38,2), s STRING, b BINARY, day DATE, ts TIMESTAMP, ntz TIMESTAMP_NTZ";
  private static final String LOW =
      "{'flag':false,'tiny':-1,'small':-2,'i':-3,'l':-4,'f':-1.5,'d':-2.5,'d9':-1.25,'d18':-2.25,'d38':-3.25,'s':'aaaaaaaaaaaaaaaaaaaé','b':'/g==','day':'1500-01-01','ts':'2024-10-27T00:30:00.000001Z','ntz':'1500-01-01T00:00:00'}";
  // Its timestamp reads as the other's does on a clock in Paris, and its bytes are no UTF-8 either.
  private static final String HIGH =
      "{'flag':true,'tiny':1,'small':2,'i':3,'l':4,'f':1.5,'d':2.5,'d9':1.25,'d18':2.25,'d38':3.25,'s':'zzzzzzzzzzzzzzzzzzzé','b':'/w==','day':'2024-01-01','ts':'2024-10-27T01:30:00.000001Z','ntz':'2024-01-01T00:00:00'}";
  private static final List<Expression> ONLY_LOW =
      List.of(
          equal("flag", false),
          equal("tiny", -1),
          equal("small", -2),
          equal("i", -3),
          equal("l", -4L),
          equal("f", -1.5f),
          equal("d", -2.5),
          equal("d9", new BigDecimal("-1.25")),
          equal("d18", new BigDecimal("-2.25")),
          equal("d38", new BigDecimal("-3.25")),
          equal("s", "aaaaaaaaaaaaaaaaaaaé"),
          equal("b", ByteBuffer.wrap(new byte[] {-2})),
          equal("day", "1500-01-01"),
          equal("ts", "2024-10-27T00:30:00.000001Z"),
          equal("ntz", "1500-01-01T00:00:00"));

  @Test
  void aTablesOwnTargetSizeGathersTheRowsOfAllTasks() throws IOException {
    session.write(rows("1a").partitionBy("p").to("table:db.sized"));
    WriteRequest append =
        rows("2a", "3b", "4a", "5b", "6a", "7b")
            .conf("spark.sql.files.maxPartitionBytes", "20")
            .mode(SaveMode.APPEND)
            .to("table:db.sized");
    assertThat(session.write(append).written().files()).isGreaterThan(2);

    iceberg
        .load("sized")
        .updateProperties()
        .set("write.target-file-size-bytes", "8388608")
        .commit();

    assertThat(session.write(append).written().files()).isEqualTo(2);
    assertThat(printed("sized")).hasSize(13);
  }

  @Test
  void everyScalarComesBackAndItsMetricsPruneFiles() throws IOException {
    session.write(
        json(SCALARS, LOW, HIGH, "{}")
            .option("maxRecordsPerFile", "1")
            .conf("spark.sql.parquet.writeLegacyFormat", "true")
            .conf("spark.sql.parquet.datetimeRebaseModeInWrite", "LEGACY")
            .to("table:db.scalars"));

    for (Expression filter : ONLY_LOW) {
      assertThat(iceberg.files("scalars", filter)).as("%s", filter).hasSize(1);
      assertThat(iceberg.records("scalars", filter)).as("%s", filter).hasSize(1);
    }
    assertThat(iceberg.files("scalars", isNull("i"))).hasSize(1);
    assertThat(iceberg.files("scalars", isNaN("d"))).isEmpty();
    Record low = iceberg.records("scalars", equal("i", -3)).get(0);
    assertThat(low.getField("day")).isEqualTo(LocalDate.of(1500, 1, 1));
    assertThat(low.getField("ts")).isEqualTo(OffsetDateTime.parse("2024-10-27T00:30:00.000001Z"));
  }

  @Test
  void onlySyncsAndChecksGrowWithTheNumberOfFiles() throws IOException {
    String[] many = IntStream.range(0, 40).mapToObj(p -> "1p" + p).toArray(String[]::new);
    for (SaveMode mode : List.of(SaveMode.APPEND, SaveMode.OVERWRITE)) {
      assertThat(callsOfCommit(rows(many).partitionBy("p").mode(mode).to("table:db.many_files")))
          .contains(Step.SWAP_POINTERS)
          .isEqualTo(callsOfCommit(rows("1a").partitionBy("p").mode(mode).to("table:db.one_file")));
    }
  }

  private List<Step> callsOfCommit(WriteRequest request) {
    events.clear();
    session.write(request);
    return events.stream()
        .dropWhile(event -> event.step() != Step.COMMIT_JOB)
        .map(Event::step)
        .filter(step -> step.layer() == Step.Layer.STORE && step != Step.SYNC && step != Step.STAT)
        .toList();
  }

  @Test
  void everyScalarCanPartition() throws IOException {
    List<String> columns = StructType.parse(SCALARS).names();
    session.write(json(SCALARS, LOW, HIGH, "{}").partitionBy(columns).to("table:db.by_all"));
    session.write(json(SCALARS, LOW, HIGH, "{}").to("table:db.by_none"));
    session.write(json(SCALARS, LOW, HIGH).partitionBy("b", "ts").to("table:db.alike"));

    for (Expression filter : ONLY_LOW) {
      assertThat(iceberg.records("by_all", filter)).as("%s", filter).hasSize(1);
    }
    assertThat(iceberg.rows("by_all")).isEqualTo(iceberg.rows("by_none"));
    assertThat(printed("by_all")).hasSize(3).hasSameElementsAs(printed("by_none"));
    assertThat(iceberg.files("alike", alwaysTrue())).hasSize(2);
  }

  @Test
  void nestedColumnsHaveTheirIds() throws IOException {
    String row = "{'a':[{'x':1},null],'m':{'k':[2]},'s':{'t':{'y':3}}}";
    session.write(
        json("a ARRAY<STRUCT<x: INT>>, m MAP<STRING, ARRAY<INT>>, s STRUCT<t: STRUCT<y: INT>>", row)
            .to("table:db.nested"));
    iceberg.load("nested").updateSchema().renameColumn("a.element.x", "z").commit();

    assertThat(iceberg.rows("nested"))
        .containsExactly("[Record(1), null]|{k=[2]}|Record(Record(3))");
    assertThat(iceberg.files("nested", equal("s.t.y", 4))).isEmpty();
    assertThat(printed("nested")).containsExactly(row.replace('x', 'z'));
  }

  @Test
  void aNanInOneRowGroupHidesNoRowsOfIt() throws IOException {
    session.write(
        json("d DOUBLE", "{'d':1}", "{'d':2}", "{'d':'NaN'}", "{'d':9}")
            .option("parquet.block.row.count.limit", "2")
            .to("table:db.nan"));

    DataFile file = iceberg.files("nan", equal("d", 9.0)).get(0);
    assertThat(file.splitOffsets()).hasSize(2);
    assertThat(file.nanValueCounts()).containsValue(1L);
  }

  @Test
  void anyTextIsAPartitionOfItsOwn() throws IOException {
    String longText = "é".repeat(300);
    session.write(
        json(
                "p STRING",
                "{}",
                "{'p':''}",
                "{'p':'null'}",
                "{'p':'../a:%\\u0000'}",
                "{'p':'" + longText + "1'}",
                "{'p':'" + longText + "2'}")
            .partitionBy("P")
            .to("table:db.texts"));

    assertThat(iceberg.files("texts", alwaysTrue()))
        .extracting(file -> file.partition().get(0, String.class))
        .containsExactlyInAnyOrder(null, "", "null", "../a:%\0", longText + 1, longText + 2);
    assertThat(iceberg.rows("texts")).hasSize(6);
  }

  @Test
  void aWriteThatIsTurnedAwayInfersNoTypes() throws IOException {
    String table = "table:db.taken";
    WriteRequest.Builder damaged =
        WriteRequest.from(json("id INT", "{'id':1}", "{'id':").to(table).inputs().get(0));
    assertThatThrownBy(() -> session.write(damaged.to(table))).hasMessageContaining("line 2");
    session.write(rows("1a").to(table));

    assertRefused(damaged.to(table), Condition.TABLE_OR_VIEW_ALREADY_EXISTS, "db.taken");
    assertThat(session.write(damaged.mode(SaveMode.IGNORE).to(table)).status())
        .isEqualTo(Status.SKIPPED);
  }

  @Test
  void eachSaveModeDoesItsWork() throws IOException {
    String table = "table:db.modes";
    session.write(rows("1a", "2b").partitionBy("p").to(table));
    assertRefused(rows("3a").to(table), Condition.TABLE_OR_VIEW_ALREADY_EXISTS, "db.modes");
    assertThat(session.write(rows("3a").mode(SaveMode.IGNORE).to(table)).status())
        .isEqualTo(Status.SKIPPED);
    session.write(rows("4a").mode(SaveMode.APPEND).to(table));
    assertThat(iceberg.rows("modes")).containsExactly("1|a", "2|b", "4|a");

    session.write(dynamic(rows("5a", "6c")).to(table));
    session.write(dynamic(rows()).to(table));
    assertThat(iceberg.rows("modes")).containsExactly("2|b", "5|a", "6|c");

    session.write(rows("7d").mode(SaveMode.OVERWRITE).to(table));
    assertThat(iceberg.rows("modes")).containsExactly("7|d");

    session.write(rows().mode(SaveMode.OVERWRITE).to(table));
    assertThat(iceberg.files("modes", alwaysTrue())).isEmpty();
  }

  @Test
  void nothingIsRenamedAndTheCommitOnlySyncsAndChecksDataFiles() throws IOException {
    events.clear();
    WriteResult result = session.write(rows("1a", "2b").partitionBy("p").to("table:db.calls"));

    assertThat(result.protocol()).isEqualTo("table");
    assertThat(events.stream().dropWhile(event -> event.step() != Step.COMMIT_JOB))
        .anyMatch(event -> event.call().arguments().toString().contains(".avro"))
        .filteredOn(event -> event.call().arguments().toString().contains(".parquet"))
        .map(Event::step)
        .isSubsetOf(Step.SYNC, Step.STAT)
        .containsSubsequence(Step.STAT, Step.STAT);
    assertThat(events)
        .noneMatch(event -> event.step() == Step.RENAME && event.toString().contains(".parquet"));
  }

  @Test
  void columnsAreMatchedByNameAndWidened() throws IOException {
    session.write(
        json("l BIGINT, d DOUBLE, n DECIMAL(30,4), s ARRAY<STRUCT<a: BIGINT, b: DECIMAL(9,2)>>")
            .to("table:db.wide"));
    session.write(
        json(
                "s ARRAY<STRUCT<B: SMALLINT, a: INT>>, n DECIMAL(5,1), D FLOAT, l INT",
                "{'s':[{'B':2,'a':1}],'n':-1.5,'D':0.5,'l':-7}",
                "{}")
            .mode(SaveMode.APPEND)
            .to("table:db.wide"));

    assertThat(iceberg.rows("wide"))
        .containsExactly("-7|0.5|-1.5000|[Record(1, 2.00)]", "null|null|null|null");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "id INT | no column s",
        "id INT, s STRUCT<a: INT>, more INT | column more",
        "id BIGINT, s STRUCT<a: INT> | column id is INT",
        "id INT, s STRUCT<a: STRING> | column s.a is INT",
        "id INT, s STRUCT<a: INT, b: INT> | column s.b"
      })
  void aColumnThatDoesNotFitIsNamed(String schema, String naming) throws IOException {
    session.write(json("id INT, s STRUCT<a: INT>").mode(SaveMode.IGNORE).to("table:db.fixed"));

    assertRefused(
        json(schema, "{}").mode(SaveMode.APPEND).to("table:db.fixed"),
        Condition.INCOMPATIBLE_DATA_FOR_TABLE,
        naming);
  }

  @Test
  void aNullInARequiredColumnFailsTheJobAndLeavesNoFile() throws IOException {
    Types.StructType inner = Types.StructType.of(required(3, "a", Types.IntegerType.get()));
    Schema schema = new Schema(required(1, "id", Types.IntegerType.get()), optional(2, "s", inner));
    iceberg.create("strict", schema, PartitionSpec.unpartitioned());
    String ddl = "id INT, s STRUCT<a: INT>";
    session.write(json(ddl, "{'id':1,'s':null}").mode(SaveMode.APPEND).to("table:db.strict"));
    List<Path> before = filesOf("strict");

    for (Map.Entry<String, String> bad : Map.of("id", "{}", "s.a", "{'id':2,'s':{}}").entrySet()) {
      WriteRequest request =
          json(ddl, "{'id':2,'s':null}", "{'id':3}", bad.getValue())
              .conf("spark.sql.files.maxPartitionBytes", "8")
              .mode(SaveMode.APPEND)
              .to("table:db.strict");
      assertThatThrownBy(() -> session.write(request))
          .isInstanceOf(JobFailedException.class)
          .hasMessageContainingAll(
              "column " + bad.getKey() + " is required", "No table was changed.");
    }
    assertThat(filesOf("strict")).isEqualTo(before);
    assertThat(iceberg.rows("strict")).containsExactly("1|null");
  }

  @Test
  void whatATableCannotDoIsRefused() throws IOException {
    String table = "table:db.refused";
    Condition unsupported = Condition.UNSUPPORTED_FEATURE;
    assertRefused(rows("1a").protocol("v2").to(table), unsupported, "--protocol");
    assertRefused(rows("1a").format("csv").to(table), unsupported, "--format");
    assertRefused(rows("1a").api(WriteRequest.Api.V2).to(table), unsupported, "--api");
    assertRefused(rows("1a").bucketBy(2, List.of("id")).to(table), unsupported, "Buckets");
    assertRefused(rows("1a").partitionLocation("p=a", "x").to(table), unsupported, "locations");
    assertRefused(rows("1a").partitionBy("q").to(table), Condition.UNRESOLVED_COLUMN, "'q'");
    assertRefused(rows("1a").protocol("table").to(folder + "/out"), unsupported, "is a folder");
    assertThat(iceberg.has("refused")).isFalse();

    session.write(rows("1a").to(table));
    WriteRequest append = rows("2a").mode(SaveMode.APPEND).to(table);
    assertRefused(
        append.toBuilder().partitionBy("p").to(table),
        Condition.INVALID_ARGUMENT,
        "not partitioned");
    iceberg.load("refused").updateSpec().addField(bucket("id", 4)).commit();
    assertRefused(
        append.toBuilder().partitionBy("bucket(8, id)").to(table),
        Condition.INVALID_ARGUMENT,
        "by bucket(4, id)");
    session.write(append);
    assertThat(iceberg.rows("refused")).containsExactly("1|a", "2|a");
  }

  private static WriteRequest.Builder dynamic(WriteRequest.Builder request) {
    return request.mode(SaveMode.OVERWRITE).option("partitionOverwriteMode", "dynamic");
  }
}
