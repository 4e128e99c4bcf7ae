package dev.writepath.store;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Collections;
import java.util.Enumeration;
import java.util.ServiceLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;

/**
 * Tells Hadoop which file system serves which scheme.
 *
 * <p>Left alone, Hadoop constructs every file system that any jar declares, once per JVM, before it
 * opens the first path. A local job would pay for the HDFS client, and the jars of a later session
 * would go unseen.
 */
public final class Schemes {
  private static boolean discovered;

  private Schemes() {}

  /** Has Hadoop discover all but the HDFS client's schemes, which a default resource names. */
  public static synchronized void discover() {
    if (discovered) {
      return;
    }
    discovered = true;
    Configuration.addDefaultResource("writepath-stores.xml");
    Thread thread = Thread.currentThread();
    ClassLoader callers = thread.getContextClassLoader();
    thread.setContextClassLoader(new WithoutHdfsServices(callers));
    try {
      FileSystem.getFileSystemClass("file", null);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } finally {
      thread.setContextClassLoader(callers);
    }
  }

  /**
   * Names in {@code conf} the file systems that {@code jars} declare, unless the user named others.
   */
  public static void addDeclaredIn(URLClassLoader jars, Configuration conf) {
    ClassLoader ownServices =
        new ClassLoader(jars) {
          @Override
          public Enumeration<URL> getResources(String name) throws IOException {
            return jars.findResources(name);
          }
        };
    for (FileSystem declared : ServiceLoader.load(FileSystem.class, ownServices)) {
      String key = "fs." + declared.getScheme() + ".impl";
      String named = conf.get(key);
      // For gs:// the defaults name a connector of Hadoop's own, which is not Google's.
      if (named == null
          || (isHadoopDefault(key, conf) && conf.getClassByNameOrNull(named) == null)) {
        conf.set(key, declared.getClass().getName());
      }
    }
  }

  private static boolean isHadoopDefault(String key, Configuration conf) {
    return Arrays.equals(conf.getPropertySources(key), new String[] {"core-default.xml"});
  }

  private static final class WithoutHdfsServices extends ClassLoader {
    WithoutHdfsServices(ClassLoader parent) {
      super(parent);
    }

    @Override
    public Enumeration<URL> getResources(String name) throws IOException {
      return Collections.enumeration(
          Collections.list(super.getResources(name)).stream()
              .filter(url -> !url.getPath().contains("/hadoop-hdfs-client-"))
              .toList());
    }
  }
}
