package dev.writepath.table.iceberg;

import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.CatalogPlugin;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.driver.catalog.Table;
import dev.writepath.driver.catalog.Transaction;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.store.IoRunnable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.iceberg.TableMetadata;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The tables that a transaction has seen, and how far it has come. */
final class IcebergTransaction implements Transaction {
  private static final Logger LOG = LoggerFactory.getLogger(IcebergTransaction.class);

  private enum State {
    OPEN("is open"),
    COMMITTED("has committed"),
    ABORTED("was aborted"),
    UNKNOWN("may have committed");

    private final String phrase;

    State(String phrase) {
      this.phrase = phrase;
    }
  }

  private final Warehouse warehouse;
  private final RetryPolicy retries;
  private final String id;
  private final CatalogPlugin catalog = new TrackingCatalog();
  private final Map<Identifier, StagedTable> tables = new TreeMap<>();

  /** Names that were looked up in vain, and not created here. That is a read too. */
  private final Set<Identifier> absent = new TreeSet<>();

  private State state = State.OPEN;

  private IcebergTransaction(Warehouse warehouse, RetryPolicy retries, String id) {
    this.warehouse = warehouse;
    this.retries = retries;
    this.id = id;
  }

  static Transaction begin(Warehouse warehouse, RetryPolicy retries, String id) {
    IcebergTransaction transaction = new IcebergTransaction(warehouse, retries, id);
    transaction.take(Step.BEGIN_TRANSACTION, () -> {});
    return transaction;
  }

  @Override
  public CatalogPlugin catalog() {
    return catalog;
  }

  @Override
  public void commit() {
    requireOpen();
    TransactionCommit commit =
        new TransactionCommit(warehouse, retries, id, tables.values(), absent);
    try {
      take(
          Step.COMMIT_TRANSACTION,
          () -> {
            commit.run();
            state = State.COMMITTED;
          });
    } catch (RuntimeException e) {
      if (state != State.COMMITTED) {
        throw e;
      }
      LOG.warn("The transaction {} committed, in spite of {}", id, Failures.describe(e));
    } finally {
      if (state == State.OPEN && commit.mayBeApplied()) {
        state = State.UNKNOWN;
      }
      abort();
    }
  }

  @Override
  public void abort() {
    if (state != State.OPEN) {
      return;
    }
    state = State.ABORTED;
    try {
      take(Step.ABORT_TRANSACTION, () -> tables.values().forEach(StagedTable::discard));
    } catch (RuntimeException e) {
      LOG.warn("The transaction {} may have left unused files: {}", id, Failures.describe(e));
    }
  }

  @Override
  public boolean registerScans(Scan[] scans) {
    requireOpen();
    // Collect them first, so that a refusal leaves the transaction unchanged.
    Map<Identifier, StagedTable> offered = new TreeMap<>();
    for (Scan scan : scans) {
      if (!(scan instanceof IcebergScan ours)) {
        return false;
      }
      Optional<StagedTable> table =
          Optional.ofNullable(offered.get(scan.table())).or(() -> find(scan.table()));
      if (table.isEmpty() || !table.get().version().equals(ours.version())) {
        return false;
      }
      offered.put(scan.table(), table.get());
    }
    tables.putAll(offered);
    offered.values().forEach(StagedTable::recordRead);
    return true;
  }

  @Override
  public void close() {
    abort();
  }

  /** The table as this transaction sees it, or would on loading it. */
  private Optional<StagedTable> find(Identifier table) {
    return tables.containsKey(table) || absent.contains(table)
        ? Optional.ofNullable(tables.get(table))
        : warehouse.load(table).map(metadata -> stage(table, metadata));
  }

  private StagedTable stage(Identifier table, TableMetadata base) {
    return new StagedTable(
        warehouse,
        table,
        base,
        () -> {
          requireOpen();
          return id;
        });
  }

  private void requireOpen() {
    if (state != State.OPEN) {
      throw new IllegalStateException("The transaction %s %s.".formatted(id, state.phrase));
    }
  }

  private void take(Step step, IoRunnable body) {
    try {
      Seam.run(step, Map.of("transaction", id), body);
    } catch (IOException e) {
      throw Condition.CATALOG_ERROR.error(
          e, "The transaction %s failed in %s: %s.", id, step.label(), Failures.describe(e));
    }
  }

  private final class TrackingCatalog implements CatalogPlugin {
    @Override
    public String name() {
      return IcebergCatalog.NAME;
    }

    @Override
    public Optional<Table> loadTable(Identifier identifier) {
      requireOpen();
      Optional<StagedTable> table = find(identifier);
      table.ifPresentOrElse(found -> tables.put(identifier, found), () -> absent.add(identifier));
      return table.map(IcebergTable::new);
    }

    @Override
    public Table createTable(Identifier identifier, StructType schema, List<String> partitionBy) {
      if (loadTable(identifier).isPresent()) {
        throw Condition.TABLE_OR_VIEW_ALREADY_EXISTS.error(
            "The table %s already exists. Append to it, overwrite it, or choose another name.",
            identifier);
      }
      StagedTable table =
          stage(
              identifier,
              warehouse.newTable(identifier, IcebergTypes.toIceberg(schema), partitionBy));
      absent.remove(identifier);
      tables.put(identifier, table);
      return new IcebergTable(table);
    }
  }
}
