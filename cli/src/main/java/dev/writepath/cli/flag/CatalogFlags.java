package dev.writepath.cli.flag;

import dev.writepath.job.Settings;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say where tables are. Each stands for a setting. */
public final class CatalogFlags {
  @Option(
      names = "--warehouse",
      order = 45,
      paramLabel = "FOLDER",
      description = "The folder that holds the tables named as table:NS.NAME.")
  @Nullable String warehouse;

  @Option(
      names = "--catalog",
      order = 46,
      paramLabel = "JDBC_URL",
      description = "The database that lists those tables. Default: a catalog in the warehouse.")
  @Nullable String catalog;

  public Map<String, String> conf() {
    Map<String, String> conf = new LinkedHashMap<>();
    Optional.ofNullable(warehouse).ifPresent(given -> conf.put(Settings.WAREHOUSE.key(), given));
    Optional.ofNullable(catalog).ifPresent(given -> conf.put(Settings.CATALOG.key(), given));
    return conf;
  }
}
