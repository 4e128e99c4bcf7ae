package dev.writepath.driver.session;

import dev.writepath.driver.cluster.Cluster;
import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.ExecutorLauncher;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.job.Settings;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.jspecify.annotations.Nullable;

/** The cluster, settings and listeners behind a session. Thread-safe. */
public final class SessionState implements AutoCloseable {
  private static final String ALGORITHM = "mapreduce.fileoutputcommitter.algorithm.version";

  private final ClusterSpec spec;
  private final URLClassLoader loader;
  private final EventBus events;
  private final Seam seam;
  private final Cluster cluster;
  private final Cancellation cancellation = new Cancellation();
  private final AtomicInteger stages = new AtomicInteger();
  private @Nullable Configuration siteConf;

  private SessionState(ClusterSpec spec, ExecutorLauncher launcher, EventBus events) {
    this.spec = spec;
    this.events = events;
    this.loader = UserJars.loader(spec.settings());
    this.seam = Seam.create(spec.settings(), loader, events);
    this.cluster = Cluster.start(spec, launcher, events);
  }

  public static SessionState open(
      ClusterSpec spec, ExecutorLauncher launcher, List<Consumer<Event>> listeners) {
    EventBus events = new EventBus();
    listeners.forEach(events::subscribe);
    return new SessionState(spec, launcher, events);
  }

  public Cluster cluster() {
    return cluster;
  }

  public Cancellation cancellation() {
    return cancellation;
  }

  public Settings settings() {
    return spec.settings();
  }

  /** How many tasks can run at once. */
  public int slots() {
    return spec.executors() * spec.cores();
  }

  /** A job's own Hadoop configuration: the site's, under the job's settings. */
  Configuration hadoopConf(Settings settings) {
    Configuration conf = new Configuration(siteConf());
    // Spark copies its SQL settings in as well, which is how a protocol gets to read them.
    settings.asMap().forEach(conf::set);
    settings.forHadoop().forEach(conf::set);
    return conf;
  }

  ClassLoader loader() {
    return loader;
  }

  EventBus events() {
    return events;
  }

  Seam seam() {
    return seam;
  }

  int nextStage() {
    return stages.getAndIncrement();
  }

  @Override
  public void close() {
    cluster.close();
    try {
      loader.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Read on first use, so that Hadoop parses its XML while the executors start. */
  private synchronized Configuration siteConf() {
    if (siteConf == null) {
      siteConf = new JobConf();
      siteConf.setClassLoader(loader);
      // Hadoop's default is 2. Spark's is 1, whatever the site's files say.
      siteConf.setInt(ALGORITHM, 1);
      // Hadoop would close the stores on Ctrl-C, just when abortJob needs them.
      siteConf.setBoolean("fs.automatic.close", false);
      Stores.configure(siteConf);
    }
    return siteConf;
  }
}
