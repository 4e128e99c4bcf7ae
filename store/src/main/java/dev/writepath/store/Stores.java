package dev.writepath.store;

import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.io.serializer.WritableSerialization;

/** Prepares Hadoop's file systems for a write. */
public final class Stores {
  private static final String SERIALIZATIONS = "io.serializations";

  private Stores() {}

  /** Makes {@link LocalStore} serve {@code file:} paths under this configuration and its copies. */
  public static void configure(Configuration conf) {
    conf.setClass("fs.file.impl", LocalStore.class, FileSystem.class);
    // Hadoop's cache is shared by the whole JVM, and ignores the configuration once it is filled.
    // Going around it disturbs nobody else, and a LocalStore holds nothing that is worth sharing.
    conf.setBoolean("fs.file.impl.disable.cache", true);
    replaceStockClient(
        conf,
        "hdfs",
        "org.apache.hadoop.hdfs.DistributedFileSystem",
        "dev.writepath.store.HdfsStore");
    dropMissingSerializations(conf);
  }

  /**
   * Puts our subclass of S3A wherever the configuration names S3A itself, as many users' settings
   * do, and for the schemes that it gives no client. So call this last. A client of the user's own
   * stays, and its calls are not observed.
   */
  public static void observeS3(Configuration conf) {
    for (String scheme : S3Stores.SCHEMES) {
      replaceStockClient(
          conf, scheme, "org.apache.hadoop.fs.s3a.S3AFileSystem", "dev.writepath.s3.S3Store");
    }
  }

  /** A client that the user has chosen stays, unless it is the one that ours extends. */
  private static void replaceStockClient(
      Configuration conf, String scheme, String stock, String ours) {
    String key = "fs." + scheme + ".impl";
    if (conf.getTrimmed(key, stock).equals(stock)) {
      conf.set(key, ours);
    }
  }

  /**
   * Hadoop's defaults list Avro's serializations. Without Avro they break every sequence file, and
   * so the manifest committer, which keeps its list of renames in one.
   */
  private static void dropMissingSerializations(Configuration conf) {
    // Loading the class would start Jackson.
    if (conf.getResource("org/apache/avro/Schema.class") == null) {
      String[] listed =
          conf.getTrimmedStrings(SERIALIZATIONS, WritableSerialization.class.getName());
      conf.setStrings(
          SERIALIZATIONS,
          Stream.of(listed)
              .filter(name -> !name.startsWith("org.apache.hadoop.io.serializer.avro."))
              .toArray(String[]::new));
    }
  }
}
