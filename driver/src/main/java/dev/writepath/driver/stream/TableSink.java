package dev.writepath.driver.stream;

import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.CatalogPlugin;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Table;
import dev.writepath.driver.catalog.iceberg.IcebergCatalog;
import dev.writepath.driver.catalog.iceberg.IcebergTable;
import dev.writepath.driver.destination.Incoming;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.Tables;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.driver.table.TableRules;
import dev.writepath.driver.table.TableTransaction;
import dev.writepath.driver.write.Preset;
import dev.writepath.format.infer.PreferredTypes;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** Appends each batch to a table in one transaction, whose snapshot names the stream and batch. */
final class TableSink implements Sink {
  private static final String QUERY_ID = "writepath.stream.query-id";
  private static final String BATCH_ID = "writepath.stream.batch-id";

  private final WriteJob stream;
  private final WriteRequest request;
  private final Identifier name;
  private final Path checkpoint;

  TableSink(WriteJob stream, WriteRequest request, Path checkpoint) throws IOException {
    TableRules.check(request);
    this.stream = stream;
    this.request = request.toBuilder().mode(SaveMode.APPEND).to(request.output());
    this.name = Identifier.parse(request.output());
    this.checkpoint = checkpoint;
    for (String own : List.of("data", "metadata")) {
      if (Locations.isWithin(Locations.real(checkpoint), Locations.real(new Path(folder(), own)))) {
        throw new WriteException(
            Condition.INVALID_ARGUMENT,
            "The checkpoint %s lies among the files of %s, where recover would remove it. Name another folder."
                .formatted(Locations.show(checkpoint), name));
      }
    }
  }

  @Override
  public Path folder() {
    try (IcebergCatalog catalog = openCatalog()) {
      return catalog.location(name);
    }
  }

  @Override
  public String protocol() {
    return Preset.TABLE.label();
  }

  /** The table itself refuses other partitions, and a catalog's URL may hold a password. */
  @Override
  public Map<String, String> identity() throws IOException {
    return Map.of(
        "output", name.location(),
        "format", "parquet",
        "table folder", Locations.show(Locations.real(folder())));
  }

  @Override
  public OptionalLong latestBatch(UUID query) {
    try (IcebergCatalog catalog = openCatalog()) {
      return latestIn(catalog, query);
    }
  }

  @Override
  public void check(WriteJob job, Incoming columns) throws IOException {
    TableTransaction.run(
        job,
        transaction -> {
          transaction.check(job, request, columns);
          return false;
        });
  }

  @Override
  public PreferredTypes preferredTypes() {
    try (IcebergCatalog catalog = openCatalog()) {
      StructType columns = catalog.loadTable(name).map(Table::schema).orElse(StructType.of());
      return input -> columns;
    }
  }

  /** A missing table is created with the first batch, which brings its columns. */
  @Override
  public void create() {}

  @Override
  public boolean addBatch(WriteJob job, UUID query, long batchId, Input input) throws IOException {
    Map<String, String> summary =
        Map.of(QUERY_ID, query.toString(), BATCH_ID, Long.toString(batchId));
    return TableTransaction.run(
        job,
        transaction -> {
          if (batchId <= latestIn(transaction.catalog(), query).orElse(-1)) {
            return false;
          }
          transaction.write(job, request, input, summary);
          if (!Locations.isLocal(checkpoint)) {
            // No lock keeps a second stream out, and an append would be retried past its batch.
            ((IcebergTable) Tables.require(transaction.catalog(), name)).staged().recordRead();
          }
          return true;
        });
  }

  @Override
  public boolean mayHaveCommitted(Condition failure) {
    return failure == Condition.COMMIT_STATE_UNKNOWN;
  }

  /** No reader of a table sees them, and {@code recover} finds them. */
  @Override
  public int removeLeftovers(UUID query, long batchId) {
    return 0;
  }

  private OptionalLong latestIn(CatalogPlugin catalog, UUID query) {
    return catalog.loadTable(name).map(Table::history).orElse(List.of()).stream()
        .map(Table.Snapshot::summary)
        .filter(summary -> query.toString().equals(summary.get(QUERY_ID)))
        .mapToLong(summary -> Long.parseLong(summary.get(BATCH_ID)))
        .max();
  }

  private IcebergCatalog openCatalog() {
    return IcebergCatalog.open(stream.settings(), stream.conf());
  }
}
