package dev.writepath.lab.bench;

import dev.writepath.commit.preset.Preset;
import dev.writepath.commit.table.DelayedCommitProtocol;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.format.generated.GeneratedRows;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.stock.Stock;
import dev.writepath.store.Folders;
import dev.writepath.table.pointer.log.PointerLog;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.hadoop.HadoopTables;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.jdbc.JdbcCatalog;

/**
 * Where one write goes: a folder, or a table in a warehouse. Closing removes its files.
 *
 * @param place a folder of its own, which also takes what a protocol puts beside its output
 * @param catalog the JDBC URL of a table's catalog, or empty for one that the store keeps
 */
record Output(Path place, String catalog, String protocol, Workload workload, Configuration conf)
    implements AutoCloseable {
  private static final String PARTITION_PREFIX = GeneratedRows.PARTITION + "=";

  /** A file that a reader takes for data. */
  private record Listed(Path path, long bytes, long partition) {}

  WriteRequest request() {
    WriteRequest.Builder request =
        workload.input().request().format(workload.format()).protocol(protocol);
    return isTable()
        ? request
            .conf(Settings.WAREHOUSE.key(), place.toString())
            .conf(Settings.CATALOG.key(), catalog)
            .to("table:" + table())
        : request.to(folder().toString());
  }

  /** What a reader sees. */
  Contents read() throws IOException {
    // New threads, because those of a shared pool keep the interceptors of whoever started them.
    ExecutorService threads =
        Executors.newFixedThreadPool(2 * Runtime.getRuntime().availableProcessors());
    try {
      List<Future<Contents>> files = new ArrayList<>();
      for (Listed file : isTable() ? listTable(threads) : listFolder()) {
        files.add(threads.submit(() -> read(file)));
      }
      Contents all = Contents.NOTHING;
      for (Future<Contents> file : files) {
        all = all.plus(file.get());
      }
      return all;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException();
    } catch (ExecutionException e) {
      throw e.getCause() instanceof IOException known ? known : new IOException(e.getCause());
    } catch (RuntimeException e) {
      // Iceberg reports missing or damaged metadata unchecked.
      throw new IOException(e.getMessage(), e);
    } finally {
      threads.shutdownNow();
    }
  }

  @Override
  public void close() throws IOException {
    place.getFileSystem(conf).delete(place, true);
  }

  private Contents read(Listed file) throws IOException {
    try {
      return new StockReader(file.path(), file.partition(), conf)
          .read(workload.format())
          .contents(1, file.bytes());
    } catch (IOException | RuntimeException e) {
      throw new IOException("cannot read " + file.path().getName(), e);
    }
  }

  private List<Listed> listFolder() throws IOException {
    return Folders.visibleFiles(place.getFileSystem(conf), folder()).stream()
        .map(file -> new Listed(file.getPath(), file.getLen(), partitionOf(file.getPath())))
        .toList();
  }

  private long partitionOf(Path file) {
    if (workload.partitions() == 0) {
      return 0;
    }
    String folder = file.getParent().getName();
    return folder.startsWith(PARTITION_PREFIX)
        ? Long.parseLong(folder.substring(PARTITION_PREFIX.length()))
        : -1;
  }

  private List<Listed> listTable(ExecutorService threads) throws IOException {
    if (catalog.isEmpty()) {
      // Iceberg has no reader of this catalog, which only has to name the metadata file.
      String metadata =
          new PointerLog(place, conf)
              .load(Identifier.parse("table:" + table()))
              .orElseThrow(() -> new IOException("the catalog has no table " + table()));
      return list(new HadoopTables(conf).load(metadata), threads);
    }
    try (JdbcCatalog tables = Stock.catalog(catalog, place, conf)) {
      return list(tables.loadTable(TableIdentifier.parse(table())), threads);
    }
  }

  private List<Listed> list(Table table, ExecutorService threads) throws IOException {
    List<Listed> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks = table.newScan().planWith(threads).planFiles()) {
      for (FileScanTask task : tasks) {
        DataFile file = task.file();
        int partition = workload.partitions() == 0 ? 0 : file.partition().get(0, Integer.class);
        files.add(new Listed(new Path(file.location()), file.fileSizeInBytes(), partition));
      }
    }
    return files;
  }

  private boolean isTable() {
    return protocol.equals(Preset.TABLE.label())
        || protocol.equals(DelayedCommitProtocol.class.getName());
  }

  private String table() {
    return "bench." + place.getName();
  }

  private Path folder() {
    return new Path(place, "out");
  }
}
