package dev.writepath.it.table;

import static org.apache.iceberg.expressions.Expressions.alwaysTrue;
import static org.apache.iceberg.expressions.Expressions.and;
import static org.apache.iceberg.expressions.Expressions.equal;
import static org.apache.iceberg.expressions.Expressions.greaterThanOrEqual;
import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.Test;

/** Partitions by a transform of a column, in tables and folders. The session's zone is Paris. */
class DerivedPartitionsIT extends SharedWarehouse {
  private static final String LATE = "2024-02-29T23:30:00Z";
  private static final String NOON = "2024-03-02T12:00:00Z";

  @Test
  void stockIcebergPrunesByDayAndByBucket() throws IOException {
    // Without column metrics only the partitions can rule a file out.
    session.write(at().partitionBy("days(AT)", "bucket(4,id)").to("table:db.pruned"));
    iceberg
        .load("pruned")
        .updateProperties()
        .set(TableProperties.DEFAULT_WRITE_METRICS_MODE, "none")
        .commit();
    String[] times =
        IntStream.range(0, 100).mapToObj(id -> id % 2 == 0 ? LATE : NOON).toArray(String[]::new);
    session.write(at(times).mode(SaveMode.APPEND).to("table:db.pruned"));

    assertThat(iceberg.files("pruned", alwaysTrue()))
        .hasSize(8)
        .allSatisfy(file -> assertThat(file.lowerBounds()).isNullOrEmpty());
    assertThat(iceberg.files("pruned", equal("at", LATE)))
        .hasSize(4)
        .allSatisfy(file -> assertThat(file.location()).contains("/at_day=2024-02-29/id_bucket="));
    assertThat(iceberg.files("pruned", equal("id", 7))).hasSize(2);
    assertThat(iceberg.files("pruned", and(equal("id", 7), greaterThanOrEqual("at", NOON))))
        .hasSize(1);
    assertThat(iceberg.records("pruned", and(equal("id", 7), equal("at", NOON)))).hasSize(1);
    assertThat(iceberg.rows("pruned")).hasSize(100);
  }

  @Test
  void anotherEnginesTableTakesEveryMode() throws IOException {
    Schema schema =
        new Schema(
            optional(1, "name", Types.StringType.get()),
            optional(
                2,
                "e",
                Types.StructType.of(
                    optional(3, "on", Types.DateType.get()),
                    optional(4, "n", Types.IntegerType.get()))));
    iceberg.create(
        "theirs",
        schema,
        PartitionSpec.builderFor(schema)
            .month("e.on", "m")
            .truncate("name", 1)
            .identity("e.n")
            .build());
    String ddl = "name STRING, e STRUCT<on: DATE, n: INT>";
    String row = "{'name':'%s','e':{'on':'%s','n':1}}";
    session.write(
        json(
                ddl,
                row.formatted("ada", "1969-12-31"),
                row.formatted("al", "1970-01-01"),
                "{'name':'none'}")
            .mode(SaveMode.APPEND)
            .to("table:db.theirs"));
    session.write(
        json(ddl, row.formatted("amy", "1969-12-01"))
            .partitionBy("month(e.on)", "truncate(1, name)", "e.n")
            .mode(SaveMode.OVERWRITE)
            .option("partitionOverwriteMode", "dynamic")
            .to("table:db.theirs"));
    assertThat(iceberg.records("theirs", alwaysTrue()))
        .extracting(found -> found.getField("name"))
        .containsExactlyInAnyOrder("amy", "al", "none");

    assertRefused(
        json(ddl).partitionBy("day(e.on)").mode(SaveMode.APPEND).to("table:db.theirs"),
        Condition.INVALID_ARGUMENT,
        "month(e.on),truncate(1, name),e.n");
    session.write(
        json(ddl, row.formatted("bo", "2024-01-01"))
            .mode(SaveMode.OVERWRITE)
            .to("table:db.theirs"));
    assertThat(iceberg.records("theirs", equal("e.on", "2024-01-01"))).hasSize(1);

    session.write(
        at(LATE, NOON)
            .partitionBy("hour(at)")
            .mode(SaveMode.OVERWRITE)
            .option("overwriteSchema", "true")
            .to("table:db.theirs"));
    assertThat(iceberg.files("theirs", equal("at", LATE)))
        .singleElement()
        .satisfies(file -> assertThat(file.location()).contains("at_hour=2024-02-29-23"));
    assertThat(iceberg.rows("theirs")).hasSize(2);
  }

  @Test
  void aFolderHasTheDaysOfTheWritesZoneAndItsFilesKeepTheColumn() throws IOException {
    Path out = folder.resolve("days");
    session.write(at(LATE, NOON).partitionBy("day(at)").format("json").to(out.toString()));
    session.write(at(LATE).mode(SaveMode.APPEND).to(out.toString()));
    session.write(at(LATE).partitionBy("DAY(At)").mode(SaveMode.APPEND).to(out.toString()));
    session.write(
        at("2024-03-02T01:00:00Z")
            .mode(SaveMode.OVERWRITE)
            .option("partitionOverwriteMode", "dynamic")
            .to(out.toString()));
    String late = "at_day=2024-03-01 {'id':0,'at':'2024-03-01T00:30:00.000+01:00'}";
    assertThat(linesIn(out))
        .containsExactly(
            late, late, late, "at_day=2024-03-02 {'id':0,'at':'2024-03-02T02:00:00.000+01:00'}");
    assertThatThrownBy(
            () ->
                session.write(
                    at(LATE).partitionBy("month(at)").mode(SaveMode.APPEND).to(out.toString())))
        .hasMessageContaining("it is partitioned by at_day, and this write by month(at)");

    WriteRequest.Builder again =
        WriteRequest.from(out.toString()).format("json").partitionBy("day(at)");
    assertRefused(again.to(out + "2"), Condition.COLUMN_ALREADY_EXISTS, "--drop at_day");
    session.write(again.drop(List.of("at_day")).to(out + "2"));
    assertThat(linesIn(Path.of(out + "2"))).isEqualTo(linesIn(out));
  }

  @Test
  void unitsOfTimeNestAndGoWithBucketsAndLocations() throws IOException {
    Path out = folder.resolve("nested");
    Path own = folder.resolve("own");
    session.write(
        json(
                "id INT, at TIMESTAMP",
                "{'at':'1969-12-31T22:59:59Z'}",
                "{'at':'" + NOON + "'}",
                "{'id':1}")
            .format("json")
            .partitionBy("year(at)", "month(at)", "hour(at)")
            .bucketBy(2, List.of("at"))
            .partitionLocation(
                "at_year=2024/at_month=2024-03/at_hour=2024-03-02-13", own.toString())
            .to(out.toString()));
    assertThat(linesIn(out))
        .containsExactly(
            "at_year=1969/at_month=1969-12/at_hour=1969-12-31-23 {'at':'1969-12-31T23:59:59.000+01:00'}",
            "at_year=N/at_month=N/at_hour=N {'id':1}".replace("N", "__HIVE_DEFAULT_PARTITION__"));
    assertThat(linesIn(own)).hasSize(1);
  }

  @Test
  void aColumnMayBeNamedLikeATransformOrLikeItsField() throws IOException {
    String ddl = "`day(at)` INT, at DATE, at_day INT";
    String row = "{'day(at)':5,'at':'2024-03-01','at_day':null}";
    Path out = folder.resolve("literal");
    session.write(json(ddl, row).partitionBy("day(at)").format("json").to(out.toString()));
    session.write(json(ddl, row).partitionBy("day(at)").mode(SaveMode.APPEND).to(out.toString()));
    assertThat(linesIn(out)).hasSize(2).containsOnly("day(at)=5 {'at':'2024-03-01'}");
    session.write(json(ddl, row).partitionBy("day(at)", "days(at)").to("table:db.literal"));
    assertThat(iceberg.load("literal").spec().fields())
        .extracting(field -> field.transform().toString())
        .containsExactly("identity", "day");
  }

  @Test
  void whatCannotBeDerivedIsRefused() throws IOException {
    String out = folder.resolve("refused").toString();
    assertRefused(
        at().partitionBy("bucket(4, id)").to(out),
        Condition.UNSUPPORTED_FEATURE,
        "--buckets 4 --bucket-by id");
    assertRefused(
        at().partitionBy("day(at)").api(WriteRequest.Api.V2).to(out),
        Condition.UNSUPPORTED_FEATURE,
        "--api sql");
    assertRefused(
        at().partitionBy("day(id)").to(out),
        Condition.INVALID_PARTITION_COLUMN_DATA_TYPE,
        "id is of type INT");
    assertRefused(at().partitionBy("day(when)").to(out), Condition.UNRESOLVED_COLUMN, "'when'");
    assertRefused(
        at().partitionBy("bucket(0, id)").to("table:db.refused"),
        Condition.INVALID_ARGUMENT,
        "from 1");
    assertRefused(
        at().partitionBy("day(at)", "hour(at)").to("table:db.refused"),
        Condition.INVALID_ARGUMENT,
        "one unit of time");
  }

  private WriteRequest.Builder at(String... times) throws IOException {
    return json(
        "id INT, at TIMESTAMP",
        IntStream.range(0, times.length)
            .mapToObj(id -> "{'id':%d,'at':'%s'}".formatted(id, times[id]))
            .toArray(String[]::new));
  }
}
