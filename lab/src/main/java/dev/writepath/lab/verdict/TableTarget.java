package dev.writepath.lab.verdict;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.iceberg.IcebergCatalog;
import dev.writepath.driver.recovery.TableRecovery;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** An Iceberg table in a warehouse of its own. */
final class TableTarget implements Target {
  private static final String NAME = "lab.out";

  private final Path folder;
  private final Path warehouse;
  private final Configuration conf;
  private final InputFiles inputs;

  TableTarget(Path folder, Configuration conf) {
    this.folder = folder;
    this.warehouse = new Path(folder, "out");
    this.conf = conf;
    this.inputs = new InputFiles(folder, conf);
  }

  @Override
  public Path output() {
    return new Path(warehouse, NAME.replace('.', '/'));
  }

  @Override
  public void prepare() throws IOException {
    folder.getFileSystem(conf).mkdirs(warehouse);
    try (StockIceberg table = new StockIceberg(warehouse, NAME, conf)) {
      table.create(Workload.OLD_ROWS);
    }
  }

  @Override
  public WriteRequest request(Workload workload) throws IOException {
    WriteRequest.Builder request = inputs.request(workload);
    settings().asMap().forEach(request::conf);
    return request.to("table:" + NAME);
  }

  @Override
  public void changeInput(WriteRequest request, Workload workload) throws IOException {
    inputs.change(request, workload);
  }

  @Override
  public List<Row> read() throws IOException {
    try (StockIceberg table = new StockIceberg(warehouse, NAME, conf)) {
      return table.read();
    } catch (RuntimeException e) {
      // Iceberg and Parquet report a missing or damaged file unchecked.
      throw new IOException(e.getMessage(), e);
    }
  }

  @Override
  public void recover() throws IOException {
    TableRecovery.run(Identifier.parse("table:" + NAME), settings(), conf, Optional.empty(), false);
  }

  /** With the catalog named too, so that no setting of the subject's leads to a real one. */
  private Settings settings() {
    return Settings.NONE
        .with(IcebergCatalog.WAREHOUSE.key(), warehouse.toString())
        .with(Settings.CATALOG.key(), "");
  }
}
