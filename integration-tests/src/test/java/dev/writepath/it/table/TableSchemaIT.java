package dev.writepath.it.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.it.support.Trees;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.SnapshotUtil;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A table's columns, as they steer a write and as a write changes them. */
class TableSchemaIT extends SharedWarehouse {
  @Test
  void textIsParsedWithTheTablesTypes() throws IOException {
    session.write(
        csv("id,zip,price,day\n1,01234,1.25,2024-03-01")
            .columnType("price", "DECIMAL(9,2)")
            .to("table:db.typed"));
    session.write(append("id,zip,price,day\n2,94110,3.5,").to("table:db.typed"));

    assertThat(iceberg.rows("typed"))
        .containsExactly("1|01234|1.25|2024-03-01", "2|94110|3.50|null");
    assertRefused(
        append("id,zip,price,day\n007,1,1,").to("table:db.typed"),
        Condition.INCOMPATIBLE_DATA_FOR_TABLE,
        "its column id is INT");
  }

  @Test
  void mergeSchemaAddsColumnsAndPromotesTypesInOneCommit() throws IOException {
    session.write(
        json(
                "id INT, f FLOAT, d DECIMAL(4,1), s STRUCT<a: ARRAY<STRUCT<x: INT>>>",
                "{'id':1,'f':0.5,'d':1.5,'s':null}")
            .partitionBy("id")
            .to("table:db.merged"));
    WriteRequest.Builder wider =
        json(
                "id BIGINT, f DOUBLE, d DECIMAL(9,0), s STRUCT<a: ARRAY<STRUCT<x: BIGINT, y: DATE>>>, `a.b` STRING",
                "{'id':3000000000,'f':0.1,'d':123456789,'s':null,'a.b':'new'}")
            .mode(SaveMode.APPEND);
    assertRefused(
        wider.to("table:db.merged"), Condition.INCOMPATIBLE_DATA_FOR_TABLE, "mergeSchema");

    session.write(wider.option("mergeSchema", "true").to("table:db.merged"));

    assertThat(iceberg.rows("merged"))
        .containsExactly("1|0.5|1.5|null|null", "3000000000|0.1|123456789.0|null|new");
    Schema schema = iceberg.load("merged").schema();
    assertThat(schema.findType("s.a.element.x")).isEqualTo(Types.LongType.get());
    assertThat(schema.findType("s.a.element.y")).isEqualTo(Types.DateType.get());
    assertThat(iceberg.load("merged").snapshots()).hasSize(2);
    assertThat(printed("merged")).hasSize(2);
    assertRefused(
        append("id\n1.5").option("mergeSchema", "true").to("table:db.merged"),
        Condition.INCOMPATIBLE_DATA_FOR_TABLE,
        "overwriteSchema");
  }

  @Test
  void aFailedWriteLeavesTheColumnsAsTheyWere() throws IOException {
    session.write(rows("1a").to("table:db.unmerged"));
    WriteRequest damaged =
        json("id INT, p STRING, n INT", "{'id':2,'p':'b','n':'x'}")
            .mode(SaveMode.APPEND)
            .option("mergeSchema", "true")
            .to("table:db.unmerged");

    assertThatThrownBy(() -> session.write(damaged)).isInstanceOf(JobFailedException.class);
    assertThat(iceberg.load("unmerged").schema().columns()).hasSize(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {"dropped | q,id | q", "retyped | id,p | id", "flat | p,z | ''"})
  void overwriteSchemaReplacesColumnsAndPartitioningAndKeepsTheHistory(
      String name, String header, String partitionBy) throws IOException {
    String table = "table:db." + name;
    session.write(rows("1a", "2b").partitionBy("id", "p").to(table));
    long old = iceberg.load(name).currentSnapshot().snapshotId();
    WriteRequest.Builder replacing =
        csv(header + "\nx,7")
            .option("overwriteSchema", "true")
            .partitionBy(partitionBy.isEmpty() ? List.of() : List.of(partitionBy));
    assertRefused(
        replacing.mode(SaveMode.APPEND).to(table),
        Condition.UNSUPPORTED_FEATURE,
        "--mode overwrite");

    session.write(replacing.mode(SaveMode.OVERWRITE).to(table));
    session.write(append(header + "\ny,8").to(table));
    session.write(append(header + "\nz,9").to(table));

    Table replaced = iceberg.load(name);
    assertThat(iceberg.rows(name)).containsExactly("x|7", "y|8", "z|9");
    assertThat(replaced.spec().fields()).hasSize(partitionBy.isEmpty() ? 0 : 1);
    assertThat(SnapshotUtil.currentAncestorIds(replaced)).hasSize(4).contains(old);
    ByteArrayOutputStream before = new ByteArrayOutputStream();
    session.read(table).snapshot(old).printJson(before);
    assertThat(before.toString(UTF_8).lines())
        .containsExactlyInAnyOrder("{\"id\":1,\"p\":\"a\"}", "{\"id\":2,\"p\":\"b\"}");
  }

  @Test
  void noSecondTableIsMadeInTheFolderOfAnotherCatalogsTable() throws Exception {
    session.write(rows("1a").to("table:db.theirs"));
    try (Connection database =
            DriverManager.getConnection("jdbc:sqlite:" + warehouse.resolve("catalog.db"));
        Statement statement = database.createStatement()) {
      statement.execute(
          "UPDATE iceberg_tables SET catalog_name = 'spark', table_name = 'other' WHERE table_name = 'theirs'");
    }
    List<Path> before = filesOf("theirs");

    assertRefused(
        rows("2b").mode(SaveMode.APPEND).to("table:db.theirs"),
        Condition.TABLE_OR_VIEW_ALREADY_EXISTS,
        "catalog name 'spark'");
    assertThat(filesOf("theirs")).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({"delta, _delta_log/0.json", "hadoop, metadata/version-hint.text"})
  void noTableIsMadeInTheFolderOfOneThatKeepsItsOwnLog(String name, String log) throws IOException {
    Trees.write(warehouse.resolve("db").resolve(name).resolve(log), "1");
    Trees.write(warehouse.resolve("db").resolve(name).resolve("metadata/v1.metadata.json"), "{}");

    assertRefused(rows("1a").to("table:db." + name), Condition.PATH_BELONGS_TO_A_TABLE, name);
  }

  private WriteRequest.Builder csv(String text) throws IOException {
    Path file = Files.writeString(Files.createTempFile(folder, "in", ".csv"), text + "\n");
    return WriteRequest.from(file.toString()).inputOption("header", "true");
  }

  private WriteRequest.Builder append(String text) throws IOException {
    return csv(text).mode(SaveMode.APPEND);
  }
}
