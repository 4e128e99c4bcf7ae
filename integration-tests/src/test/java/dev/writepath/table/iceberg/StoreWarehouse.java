package dev.writepath.table.iceberg;

import dev.writepath.it.stores.TestStore;
import dev.writepath.table.pointer.log.PointerLog;
import java.io.IOException;
import java.util.HashSet;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** A warehouse on HDFS or S3. */
record StoreWarehouse(TestStore store, String root, Configuration configuration)
    implements WarehouseFiles {
  static StoreWarehouse on(TestStore store) {
    return new StoreWarehouse(store, store.newFolder() + "/ware house", store.configuration());
  }

  @Override
  public void touch(String location) throws IOException {
    store.fileSystem().create(new Path(location)).close();
  }

  @Override
  public boolean exists(String location) throws IOException {
    return store.fileSystem().exists(new Path(location));
  }

  @Override
  public Set<String> list() throws IOException {
    Set<String> locations = new HashSet<>();
    if (exists(root)) {
      RemoteIterator<LocatedFileStatus> files = store.fileSystem().listFiles(new Path(root), true);
      while (files.hasNext()) {
        locations.add(files.next().getPath().toString());
      }
    }
    locations.removeIf(file -> file.startsWith(root + "/" + PointerLog.FOLDER + "/"));
    return locations;
  }
}
