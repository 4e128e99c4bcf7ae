package dev.writepath.lab.verdict;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.recovery.Recovery;
import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.trace.Watched;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** An Iceberg table in a warehouse of its own. Its catalog is SQLite, and so always local. */
final class TableTarget implements Target {
  private static final String NAME = "lab.out";

  private final Path warehouse;
  private final Path catalogFolder;
  private final String catalog;
  private final Configuration conf;
  private final InputFiles inputs;

  TableTarget(TrialFolders place, Configuration conf) {
    TrialFolders out = place.child("out");
    this.warehouse = out.folder();
    this.catalogFolder = out.scratch();
    this.catalog = "jdbc:sqlite:" + out.localScratch().resolve("catalog.db").toUri();
    this.conf = conf;
    this.inputs = new InputFiles(place.scratch(), conf);
  }

  @Override
  public Path output() {
    return new Path(warehouse, NAME.replace('.', '/'));
  }

  @Override
  public Watched watched() throws IOException {
    return Watched.tables(List.of(Identifier.parse("table:" + NAME)), settings(), conf);
  }

  @Override
  public void prepare() throws IOException {
    catalogFolder.getFileSystem(conf).mkdirs(catalogFolder);
    try (StockIceberg table = new StockIceberg(catalog, warehouse, NAME, conf)) {
      table.create(TrialWrite.OLD_ROWS);
    }
  }

  @Override
  public WriteRequest request(TrialWrite workload) throws IOException {
    WriteRequest.Builder request = inputs.request(workload);
    settings().asMap().forEach(request::conf);
    return request.to("table:" + NAME);
  }

  @Override
  public List<Row> read() throws IOException {
    try (StockIceberg table = new StockIceberg(catalog, warehouse, NAME, conf)) {
      return table.read();
    } catch (RuntimeException e) {
      // Iceberg and Parquet report a missing or damaged file unchecked.
      throw new IOException(e.getMessage(), e);
    }
  }

  /** A reader follows the pointer, so a new file cannot show before that moves. */
  @Override
  public boolean canShow(Call call) {
    return call.step() == Step.SWAP_POINTERS
        || call.step() == Step.DELETE
        || call.step() == Step.RENAME;
  }

  @Override
  public void recover() throws IOException {
    Recovery.run("table:" + NAME, settings(), conf, Optional.empty(), false);
  }

  @Override
  public void addSmallFiles() throws IOException {
    try (StockIceberg table = new StockIceberg(catalog, warehouse, NAME, conf)) {
      table.addEmptyFiles(List.of(0, 1));
    }
  }

  /** Sets the catalog too, so that the subject's settings cannot point the lab at a real one. */
  private Settings settings() {
    return Settings.NONE
        .with(Settings.WAREHOUSE.key(), warehouse.toString())
        .with(Settings.CATALOG.key(), catalog);
  }
}
