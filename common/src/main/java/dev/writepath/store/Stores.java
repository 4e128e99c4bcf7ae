package dev.writepath.store;

import org.apache.hadoop.conf.Configuration;

/** Prepares Hadoop's file systems for a write. */
public final class Stores {
  private Stores() {}

  /** Chooses the file system behind {@code file:} paths. */
  public static void configure(Configuration conf) {
    // Hadoop's cache is shared by the whole JVM, and ignores the configuration once it is filled.
    conf.setBoolean("fs.file.impl.disable.cache", true);
  }
}
