package dev.writepath.driver.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.WriteSession;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Expires snapshots through Iceberg's own catalog. */
class TableSinkTest extends StreamFixture {
  private final JdbcCatalog catalog = new JdbcCatalog();

  @BeforeEach
  void streamOneBatch() throws IOException {
    arrive("a", "1,x\n");
    stream(toTable());
    catalog.setConf(new Configuration());
    catalog.initialize(
        "writepath",
        Map.of("uri", "jdbc:sqlite:" + folder + "/lake/catalog.db", "warehouse", folder + "/lake"));
  }

  @AfterEach
  void closeCatalog() {
    catalog.close();
  }

  @Test
  void expiringTheStreamsSnapshotsRepeatsNoBatch() throws IOException {
    expireBehindAnotherCommit();
    stream(toTable());
    arrive("b", "2,x\n");
    stream(toTable());
    expireBehindAnotherCommit();
    stream(toTable());

    assertThat(records()).isEqualTo("2");
  }

  @Test
  void aTableWithoutThePropertyGainsItAtTheNextStart() throws IOException {
    forgetProperty();
    stream(toTable());
    expireBehindAnotherCommit();
    stream(toTable());

    assertThat(records()).isEqualTo("1");
  }

  @Test
  void ourOwnExpiryKeepsABatchThatOnlyASnapshotRecords() throws IOException {
    forgetProperty();
    table().newAppend().commit();
    try (WriteSession other =
        WriteSession.builder().withoutExecutors().warehouse(folder + "/lake").open()) {
      String name = "table:" + table().name().substring("writepath.".length());
      assertThat(other.expire(name, Duration.ZERO, /* dryRun= */ false).snapshots()).hasSize(1);
    }
    stream(toTable());

    assertThat(records()).isEqualTo("1");
  }

  @Test
  void aTableThatHasLostEveryTraceNeedsTheUsersWord() throws IOException {
    forgetProperty();
    expireBehindAnotherCommit();
    assertThatThrownBy(() -> stream(toTable()))
        .hasMessageContaining("writepath.stream.committedBatches=1");

    stream(toTable().conf("writepath.stream.committedBatches", "1"));
    arrive("b", "2,x\n");
    stream(toTable());

    assertThat(records()).isEqualTo("2");
  }

  private void forgetProperty() throws IOException {
    Table table = table();
    String key =
        table.properties().keySet().stream()
            .filter(name -> name.startsWith("writepath.stream."))
            .findFirst()
            .orElseThrow();
    table.updateProperties().remove(key).commit();
    dropChecksums();
  }

  private void expireBehindAnotherCommit() {
    table().newAppend().commit();
    table().expireSnapshots().expireOlderThan(Long.MAX_VALUE).commit();
    assertThat(table().snapshots()).hasSize(1);
  }

  private String records() {
    return String.valueOf(table().currentSnapshot().summary().get("total-records"));
  }

  private Table table() {
    return catalog.loadTable(TableIdentifier.of("d", "t"));
  }

  private WriteRequest.Builder toTable() {
    return request().format("parquet").conf("writepath.warehouse", folder + "/lake");
  }

  private void stream(WriteRequest.Builder request) {
    session.stream(
        StreamRequest.availableNow(request.to("table:d.t"), folder + "/state"), batches::add);
  }
}
