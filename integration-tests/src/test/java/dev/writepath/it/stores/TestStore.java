package dev.writepath.it.stores;

import com.google.common.base.Suppliers;
import dev.writepath.it.support.Writepath;
import dev.writepath.store.Stores;
import dev.writepath.testserver.hadoop.HadoopServer;
import dev.writepath.testserver.s3.S3Server;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A real store on loopback. Each starts when first asked for, and serves all tests of this JVM. */
public final class TestStore {
  static final Map<String, String> ENVIRONMENT = Map.of("AWS_EC2_METADATA_DISABLED", "true");

  private static final Supplier<TestStore> HDFS =
      Suppliers.memoize(() -> new TestStore(ServerProcess.start("hadoop", HadoopServer.class)));
  private static final Supplier<TestStore> S3 =
      Suppliers.memoize(() -> new TestStore(ServerProcess.start("s3", S3Server.class)));

  private final URI root;
  private final Map<String, String> hadoopSettings = new TreeMap<>();
  private final Configuration configuration = new Configuration();
  private FileSystem fileSystem;

  private TestStore(List<String> announcement) {
    root = URI.create(announcement.get(0));
    for (String setting : announcement.subList(1, announcement.size())) {
      String[] pair = setting.split("=", 2);
      hadoopSettings.put(pair[0], pair[1]);
    }
    hadoopSettings.forEach(configuration::set);
  }

  /** A MiniDFSCluster with one DataNode. */
  public static TestStore hdfs() {
    return HDFS.get();
  }

  /** A bucket of S3Proxy. */
  public static TestStore s3() {
    return S3.get();
  }

  /** Both, for a {@code @MethodSource("dev.writepath.it.stores.TestStore#all")}. */
  public static Stream<TestStore> all() {
    return Stream.of(HDFS, S3).map(Supplier::get);
  }

  /** The URI of a folder that does not exist yet, and that no other test uses. */
  public String newFolder() {
    return root + "/tests/" + UUID.randomUUID();
  }

  /** What a client needs, by Hadoop's keys. */
  public Map<String, String> hadoopSettings() {
    return Collections.unmodifiableMap(hadoopSettings);
  }

  /** The same by the keys of {@code --conf} and of a session. */
  public Map<String, String> settings() {
    Map<String, String> settings = new TreeMap<>();
    hadoopSettings.forEach((key, value) -> settings.put("spark.hadoop." + key, value));
    return settings;
  }

  /** The same as {@code --conf} arguments. */
  public List<String> confArguments() {
    return settings().entrySet().stream()
        .flatMap(setting -> Stream.of("--conf", setting.getKey() + "=" + setting.getValue()))
        .toList();
  }

  /**
   * The same as a new configuration. It names the product's clients, as a session's does, since
   * Hadoop's cache hands every later test the client that the first one asked for.
   */
  public Configuration configuration() {
    Configuration conf = new Configuration(configuration);
    Stores.configure(conf);
    Stores.observeS3(conf);
    return conf;
  }

  /** The variables of a process that uses the store. {@link Writepath} sets them by itself. */
  public Map<String, String> environment() {
    return ENVIRONMENT;
  }

  /** Hadoop's own client, outside its cache but shared: do not close it. */
  public synchronized FileSystem fileSystem() throws IOException {
    if (fileSystem == null) {
      fileSystem = FileSystem.newInstance(root, new Configuration(configuration));
    }
    return fileSystem;
  }

  /** Copies a folder, hidden entries too, for readers of local files. Returns {@code target}. */
  public java.nio.file.Path download(String folder, java.nio.file.Path target) throws IOException {
    download(fileSystem(), new Path(folder), target);
    return target;
  }

  private static void download(FileSystem files, Path folder, java.nio.file.Path target)
      throws IOException {
    Files.createDirectories(target);
    for (FileStatus entry : files.listStatus(folder)) {
      java.nio.file.Path copy = target.resolve(entry.getPath().getName());
      if (entry.isDirectory()) {
        download(files, entry.getPath(), copy);
      } else {
        try (InputStream bytes = files.open(entry.getPath())) {
          Files.copy(bytes, copy);
        }
      }
    }
  }

  @Override
  public String toString() {
    return root.getScheme();
  }
}
