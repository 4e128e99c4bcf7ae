package dev.writepath.it.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Table.Snapshot;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.table.Catalogs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileMetadata;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** Tables as inputs, and in transactions. */
class TableReadIT extends SharedWarehouse {
  private static final Schema ID_AND_P =
      new Schema(
          optional(1, "id", Types.IntegerType.get()), optional(2, "p", Types.StringType.get()));

  @Test
  void columnsAreFoundByIdHoweverTheyEvolved() throws Exception {
    Types.StructType point = Types.StructType.of(optional(5, "x", Types.FloatType.get()));
    Schema schema =
        new Schema(
            optional(1, "id", Types.IntegerType.get()),
            optional(2, "old", Types.StringType.get()),
            optional(3, "gone", Types.StringType.get()),
            optional(4, "at", point));
    Table table = iceberg.create("evolved", schema, PartitionSpec.unpartitioned());
    StockIceberg.append(table, 1, "a", "stale", StockIceberg.record(point, 0.5f));
    long first = table.currentSnapshot().snapshotId();
    table
        .updateSchema()
        .renameColumn("old", "name")
        .deleteColumn("gone")
        .updateColumn("id", Types.LongType.get())
        .updateColumn("at.x", Types.DoubleType.get())
        .commit();
    table
        .updateSchema()
        .addColumn("gone", Types.IntegerType.get())
        .addColumn("at", "y", Types.IntegerType.get())
        .moveFirst("name")
        .commit();
    StockIceberg.append(
        table, "b", 2L, StockIceberg.record(table.schema().findType("at"), 1.5, 7), 9);

    assertThat(printed("evolved"))
        .containsExactly(
            "{'name':'a','id':1,'at':{'x':0.5,'y':null},'gone':null}",
            "{'name':'b','id':2,'at':{'x':1.5,'y':7},'gone':9}");
    Path out = folder.resolve("evolved");
    session.write(WriteRequest.from("table:db.evolved").to(out.toString()));
    assertThat(DuckDb.select("id, name, gone IS NULL", out))
        .containsExactly("1|a|true", "2|b|false");
    ByteArrayOutputStream then = new ByteArrayOutputStream();
    session.read("table:db.evolved").snapshot(first).printJson(then);
    assertThat(then.toString(UTF_8).replace('"', '\''))
        .isEqualTo("{'id':1,'old':'a','gone':'stale','at':{'x':0.5}}\n");
  }

  @Test
  void anImportedFileIsReadThroughTheNameMappingAndItsPartition() throws IOException {
    Path hive = folder.resolve("hive");
    session.write(rows("1a").partitionBy("p").to(hive.toString()));
    Table table =
        iceberg.create(
            "imported", ID_AND_P, PartitionSpec.builderFor(ID_AND_P).identity("p").build());
    importFile(table, hive.resolve("p=a"));
    assertThatThrownBy(() -> printed("imported")).hasMessageContaining("no name mapping");

    String mapping = NameMappingParser.toJson(MappingUtil.create(table.schema()));
    table.updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
    table.updateSchema().renameColumn("id", "key").commit();

    assertThat(printed("imported")).containsExactly("{'key':1,'p':'a'}");
  }

  @Test
  void aPartitionsValueComesBeforeTheNameMapping() throws IOException {
    Path plain = folder.resolve("plain");
    session.write(rows("1stale").to(plain.toString()));
    Table table =
        iceberg.create(
            "mapped", ID_AND_P, PartitionSpec.builderFor(ID_AND_P).identity("p").build());
    String mapping = NameMappingParser.toJson(MappingUtil.create(table.schema()));
    table.updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
    importFile(table, plain);

    assertThat(printed("mapped")).containsExactly("{'id':1,'p':'a'}");
  }

  private static void importFile(Table table, Path from) throws IOException {
    try (Stream<Path> files = Files.list(from)) {
      Path file =
          files.filter(one -> one.toString().endsWith(".parquet")).findFirst().orElseThrow();
      table
          .newAppend()
          .appendFile(
              DataFiles.builder(table.spec())
                  .withPath(file.toString())
                  .withPartitionPath("p=a")
                  .withFileSizeInBytes(Files.size(file))
                  .withRecordCount(1)
                  .build())
          .commit();
    }
  }

  @Test
  void whatCannotBeReadRightIsRefused() throws IOException {
    Table deleted = iceberg.create("deleted", ID_AND_P, PartitionSpec.unpartitioned());
    StockIceberg.append(deleted, 1, "a");
    deleted
        .newRowDelta()
        .addDeletes(
            FileMetadata.deleteFileBuilder(deleted.spec())
                .ofEqualityDeletes(1)
                .withPath("deletes.parquet")
                .withFileSizeInBytes(1)
                .withRecordCount(1)
                .build())
        .commit();
    Table orc = iceberg.create("orc", ID_AND_P, PartitionSpec.unpartitioned());
    orc.newAppend()
        .appendFile(
            DataFiles.builder(orc.spec())
                .withPath("a.orc")
                .withFileSizeInBytes(1)
                .withRecordCount(1)
                .build())
        .commit();

    assertRefused(copy("deleted", "x"), Condition.UNSUPPORTED_FEATURE, "delete files");
    assertRefused(copy("orc", "x"), Condition.UNSUPPORTED_FEATURE, "a.orc is ORC");
    assertRefused(copy("missing", "x"), Condition.TABLE_OR_VIEW_NOT_FOUND, "db.missing");
    assertRefused(
        copy("orc", "x").toBuilder().schema("id INT").to("table:db.x"),
        Condition.INVALID_ARGUMENT,
        "--schema");
    assertRefused(
        WriteRequest.from("table:db.orc", "a.csv").to("table:db.x"),
        Condition.UNSUPPORTED_FEATURE,
        "only input");
  }

  @Test
  void aFolderOverwriteSparesTheTableThatItReads() throws IOException {
    session.write(rows("1a").to("table:db.spared"));

    assertRefused(
        WriteRequest.from("table:db.spared").mode(SaveMode.OVERWRITE).to(warehouse.toString()),
        Condition.INVALID_ARGUMENT,
        "and the warehouse " + warehouse + " overlap");
  }

  @Test
  void aLaterWriteReadsWhatEarlierOnesWrote() throws IOException {
    WriteResult result =
        session.transaction(
            List.of(
                rows("1a").to("table:db.first"), copy("first", "first"), copy("first", "second")));

    assertThat(iceberg.rows("second")).containsExactly("1|a", "1|a");
    assertThat(result.written().rows()).isEqualTo(4);
    assertThat(result.attempts()).isEqualTo(result.tasks()).isGreaterThanOrEqualTo(3);
    List<Snapshot> history =
        Catalogs.read(
            Identifier.parse("table:db.first"),
            context().settings(),
            context().conf(),
            table -> table.history());
    assertThat(history)
        .extracting(
            snapshot -> snapshot.operation() + " " + snapshot.summary().get("total-records"))
        .containsExactly("append 1", "append 2");
  }

  @Test
  void whenALaterWriteFailsNothingIsPublishedAndNoFileStays() throws IOException {
    session.write(rows("1a").to("table:db.kept"));
    List<Path> before = filesOf("kept");
    List<WriteRequest> requests =
        List.of(
            rows("2a").mode(SaveMode.OVERWRITE).to("table:db.kept"),
            rows("3a").to("table:db.unborn"),
            rows("xa").to("table:db.broken"));
    events.clear();

    assertThatThrownBy(() -> session.transaction(requests))
        .isInstanceOf(JobFailedException.class)
        .hasMessageEndingWith("No table was changed.");

    assertThat(events.stream().map(Event::step).distinct())
        .containsSubsequence(
            Step.BEGIN_TRANSACTION, Step.COMMIT_JOB, Step.ABORT_JOB, Step.ABORT_TRANSACTION)
        .doesNotContain(Step.COMMIT_TRANSACTION);
    assertThat(iceberg.rows("kept")).containsExactly("1|a");
    assertThat(iceberg.has("unborn")).isFalse();
    assertThat(filesOf("kept")).isEqualTo(before);
    assertThat(filesOf("unborn")).isEmpty();
    assertThat(filesOf("broken")).isEmpty();
  }

  @Test
  void aFolderInATransactionIsRefusedBeforeAnyWriteRuns() throws IOException {
    List<WriteRequest> requests =
        List.of(rows("1a").to("table:db.early"), rows("1a").to(folder + "/out"));

    assertThatThrownBy(() -> session.transaction(requests))
        .isExactlyInstanceOf(WriteException.class)
        .hasMessageContaining("is a folder");
    assertThat(warehouse.resolve("db/early")).doesNotExist();
  }

  @Test
  void aCachedScanServesUntilItsTableChanges() throws IOException {
    session.write(rows("1a").to("table:db.cached"));
    session.cache("table:db.cached");

    events.clear();
    session.write(copy("cached", "fresh"));
    assertThat(events).noneMatch(TableReadIT::readsAManifestOfCached);
    assertThat(iceberg.rows("fresh")).containsExactly("1|a");

    session.write(rows("2b").mode(SaveMode.OVERWRITE).to("table:db.cached"));
    events.clear();
    session.write(copy("cached", "stale"));
    assertThat(events).anyMatch(TableReadIT::readsAManifestOfCached);
    assertThat(iceberg.rows("stale")).containsExactly("2|b");
  }

  private static boolean readsAManifestOfCached(Event event) {
    return event.call().arguments().toString().matches(".*/cached/metadata/.*\\.avro.*");
  }

  private static WriteRequest copy(String from, String to) {
    return WriteRequest.from("table:db." + from).mode(SaveMode.APPEND).to("table:db." + to);
  }
}
