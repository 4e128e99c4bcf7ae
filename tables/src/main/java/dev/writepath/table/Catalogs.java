package dev.writepath.table;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Table;
import dev.writepath.driver.catalog.TransactionalCatalogPlugin;
import dev.writepath.job.Settings;
import dev.writepath.table.iceberg.IcebergCatalog;
import dev.writepath.table.pointer.log.PointerLog;
import java.util.Set;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** The one place that knows which catalogs there are. */
public final class Catalogs {
  private Catalogs() {}

  /** The catalog that {@code settings} name. Nothing is created before the first commit. */
  public static TransactionalCatalogPlugin open(Settings settings, Configuration conf) {
    return IcebergCatalog.open(settings, conf);
  }

  /** Looks at a table that has to exist, outside any transaction. */
  public static <T> T read(
      Identifier name, Settings settings, Configuration conf, Function<Table, T> look) {
    try (TransactionalCatalogPlugin catalog = open(settings, conf)) {
      return look.apply(catalog.requireTable(name));
    }
  }

  /** Whether a folder with children of these names is a warehouse that keeps its own catalog. */
  public static boolean isWarehouse(Set<String> names) {
    return names.contains(IcebergCatalog.EMBEDDED_FILE) || names.contains(PointerLog.FOLDER);
  }
}
