package dev.writepath.table.iceberg;

import java.io.IOException;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** A warehouse on some store, as a client that is not ours sees it. Locations have a scheme. */
interface WarehouseFiles {
  String root();

  /** What the catalog reaches the store with. */
  Configuration configuration();

  /** Creates an empty file. */
  void touch(String location) throws IOException;

  boolean exists(String location) throws IOException;

  /** The locations of all files, but for checksums and the catalog. */
  Set<String> list() throws IOException;
}
