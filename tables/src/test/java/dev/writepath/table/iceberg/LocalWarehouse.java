package dev.writepath.table.iceberg;

import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** A warehouse on the local disk. */
record LocalWarehouse(Path folder) implements WarehouseFiles {
  private static final String SCHEME = "file:";
  private static final Configuration CONF = new Configuration();

  static {
    Stores.configure(CONF);
  }

  @Override
  public String root() {
    return SCHEME + folder;
  }

  @Override
  public Configuration configuration() {
    return CONF;
  }

  @Override
  public void touch(String location) throws IOException {
    Files.createDirectories(local(location).getParent());
    Files.createFile(local(location));
  }

  @Override
  public boolean exists(String location) {
    return Files.exists(local(location));
  }

  /** Starts one level up, so that a file which strays from the warehouse shows too. */
  @Override
  public Set<String> list() throws IOException {
    try (Stream<Path> files = Files.walk(folder.getParent())) {
      return files
          .filter(Files::isRegularFile)
          .map(file -> SCHEME + file)
          .filter(file -> !file.matches(".*(\\.crc|catalog\\.db)"))
          .collect(Collectors.toSet());
    }
  }

  private static Path local(String location) {
    return Path.of(location.substring(SCHEME.length()));
  }
}
