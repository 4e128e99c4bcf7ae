package dev.writepath.driver.write;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Settings;
import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/**
 * Keeps plain folders apart from the warehouse that a job was given. A write in it, or an overwrite
 * around it, could delete tables' files, and {@code recover} could take its files for orphans.
 */
public final class WarehouseGuard {
  private WarehouseGuard() {}

  /** Refuses a folder that is, holds or lies in the warehouse, by its name or through links. */
  public static void requireApart(Path folder, Configuration conf) throws IOException {
    String given = conf.get(Settings.WAREHOUSE.key(), "");
    if (given.isBlank()) {
      return;
    }
    Path warehouse = Locations.qualify(given, conf);
    Path real = Locations.real(folder);
    boolean overlaps =
        Locations.isWithin(folder, warehouse)
            || Locations.isWithin(real, Locations.real(warehouse));
    // A link on the way to the warehouse is a part of every path that its tables store.
    for (Path up = warehouse; up != null && !overlaps; up = up.getParent()) {
      overlaps = Locations.isWithin(Locations.real(up), real);
    }
    if (overlaps) {
      throw Condition.INVALID_ARGUMENT.error(
          "The folder %s and the warehouse %s overlap. Write to a table:NS.NAME, or keep each outside the other.",
          Locations.show(folder), Locations.show(warehouse));
    }
  }
}
