package dev.writepath.driver.recovery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Settings;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.types.Types;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Recovers tables that Iceberg's own catalog made. */
class TableRecoveryTest {
  private static final Schema SCHEMA =
      new Schema(Types.NestedField.optional(1, "id", Types.LongType.get()));

  private final Configuration conf = new Configuration();
  private final JdbcCatalog stock = new JdbcCatalog();
  @TempDir Path folder;
  private Path lake;

  @BeforeEach
  void openCatalog() throws IOException {
    Stores.configure(conf);
    lake = Files.createDirectory(folder.resolve("lake"));
    stock.setConf(conf);
    stock.initialize(
        "writepath",
        Map.of("uri", "jdbc:sqlite:" + lake.resolve("catalog.db"), "warehouse", "file://" + lake));
  }

  @AfterEach
  void closeCatalog() {
    stock.close();
  }

  @Test
  void onlyOrphansGoHoweverPathsAreSpelt() throws IOException {
    Path link = Files.createSymbolicLink(folder.resolve("link"), lake);
    Table table = create("db.t");
    append(table, "", lake.resolve("db/t/data/a"));
    append(table, "file:", link.resolve("db/t/data/p=1 %/b"));
    Files.createSymbolicLink(
        lake.resolve("db/t/data/p=2"), Files.createDirectory(folder.resolve("disk")));
    append(table, "file://", lake.resolve("db/t/data/p=2/c"));
    table.newDelete().deleteFile(lake.resolve("db/t/data/a").toString()).commit();
    List<Path> live = files();
    Files.createFile(lake.resolve("db/t/data/p=1 %/orphan"));
    Files.writeString(lake.resolve("db/t/metadata/9-cut.metadata.json"), "{\"format-ver");

    assertThat(recover(link, Duration.ofDays(1), false).kept()).hasSize(2);
    assertThat(recover(link, Duration.ZERO, true).removed()).hasSize(2);
    assertThat(recover(link, Duration.ZERO, false).removed()).hasSize(2);
    assertThat(files()).isEqualTo(live);
  }

  @Test
  void tablesThatShareItsFolderKeepTheirFiles() throws IOException {
    append(create("db.t"), "", lake.resolve("db/t/data/renamed"));
    stock.renameTable(TableIdentifier.parse("db.t"), TableIdentifier.parse("db.old"));
    append(create("db.t"), "", lake.resolve("db/t/data/own"));
    append(create("db.t.data"), "", lake.resolve("db/t/data/data/nested"));
    List<Path> live = files();

    assertThat(recover(lake, Duration.ZERO, false).removed()).isEmpty();
    assertThat(files()).isEqualTo(live);
  }

  @Test
  void aCopyOfTheCatalogRemovesNothingFromTheOriginal() throws IOException {
    Table table = create("db.t");
    Path copy = Files.createDirectory(folder.resolve("copy"));
    Files.copy(lake.resolve("catalog.db"), copy.resolve("catalog.db"));
    append(table, "", lake.resolve("db/t/data/later"));

    assertThatThrownBy(() -> recover(copy, Duration.ZERO, false))
        .hasMessageContaining("outside the warehouse");
    assertThat(lake.resolve("db/t/data/later")).exists();
  }

  private Table create(String name) {
    return stock.createTable(TableIdentifier.parse(name), SCHEMA);
  }

  private static void append(Table table, String scheme, Path file) throws IOException {
    Files.createDirectories(file.getParent());
    Files.createFile(file);
    DataFiles.Builder entry =
        DataFiles.builder(table.spec()).withPath(scheme + file).withFormat(FileFormat.PARQUET);
    table.newAppend().appendFile(entry.withFileSizeInBytes(1).withRecordCount(1).build()).commit();
  }

  private Recovery recover(Path warehouse, Duration age, boolean dryRun) throws IOException {
    Settings settings = Settings.NONE.with("writepath.warehouse", warehouse.toString());
    return Recovery.run("table:db.t", settings, conf, Optional.of(age), dryRun);
  }

  private List<Path> files() throws IOException {
    try (Stream<Path> all = Files.walk(lake.resolve("db"))) {
      return all.sorted().toList();
    }
  }
}
