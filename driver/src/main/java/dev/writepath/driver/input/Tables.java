package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.CatalogPlugin;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.driver.catalog.Table;
import dev.writepath.driver.catalog.iceberg.IcebergCatalog;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.layout.FileScan;
import java.util.function.Function;
import org.apache.hadoop.conf.Configuration;

/** Finds tables to read. */
public final class Tables {
  private Tables() {}

  /** Looks at a table outside any transaction, in the catalog that {@code settings} name. */
  public static <T> T read(
      Identifier name, Settings settings, Configuration conf, Function<Table, T> look) {
    try (IcebergCatalog catalog = IcebergCatalog.open(settings, conf)) {
      return look.apply(require(catalog, name));
    }
  }

  /** Loads a table that has to exist. */
  public static Table require(CatalogPlugin catalog, Identifier name) {
    return catalog
        .loadTable(name)
        .orElseThrow(
            () ->
                new WriteException(
                    Condition.TABLE_OR_VIEW_NOT_FOUND,
                    "The table %s does not exist. Check its spelling, and --warehouse."
                        .formatted(name)));
  }

  static InspectedInput inspect(Scan scan) {
    return new InspectedInput(
        new FileScan("parquet", scan.readSchema(), StructType.of()), scan.files());
  }
}
