package dev.writepath.environment;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Secrets;
import dev.writepath.job.Settings;
import dev.writepath.store.IoCallable;
import dev.writepath.store.Kerberos;
import dev.writepath.store.Schemes;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URLClassLoader;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.jspecify.annotations.Nullable;

/** What any work on a store needs, with or without executors: settings, jars and Hadoop's site. */
public final class Environment implements AutoCloseable {
  private final Settings settings;
  private final URLClassLoader loader;
  private final @Nullable Environment lender;
  private @Nullable Configuration siteConf;

  public Environment(Settings settings) {
    this(settings, UserJars.loader(settings), null);
  }

  private Environment(Settings settings, URLClassLoader loader, @Nullable Environment lender) {
    this.settings = settings;
    this.loader = loader;
    this.lender = lender;
    Secrets.remember(settings.asMap().entrySet());
  }

  /** The same jars and site under other settings. Closing it leaves this one open. */
  public Environment with(Settings others) {
    return new Environment(others, loader, this);
  }

  public Settings settings() {
    return settings;
  }

  /** A Hadoop configuration of the caller's own: the site's, under {@code jobSettings}. */
  public Configuration hadoopConf(Settings jobSettings) {
    Secrets.remember(jobSettings.asMap().entrySet());
    Configuration conf = new Configuration((lender == null ? this : lender).siteConf());
    // Spark copies its SQL settings in as well, which is how a protocol gets to read them.
    jobSettings.shareable().forEach(conf::set);
    jobSettings.forHadoop().forEach(conf::set);
    Stores.observeS3(conf);
    try {
      Kerberos.logInIfRequired(conf);
    } catch (IOException e) {
      throw Condition.STORE_ERROR.error(
          e,
          "Cannot log in: %s. Check krb5.conf, and run kinit or name a keytab.",
          Failures.describe(e));
    }
    return conf;
  }

  /** Runs {@code body} with the user's jars in reach. */
  public <T> T withUserJars(IoCallable<T> body) throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader callers = thread.getContextClassLoader();
    thread.setContextClassLoader(loader);
    try {
      return body.call();
    } finally {
      thread.setContextClassLoader(callers);
    }
  }

  public ClassLoader loader() {
    return loader;
  }

  @Override
  public void close() {
    try {
      if (lender == null) {
        loader.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Read on first use, so that Hadoop parses its XML while the executors start. */
  private synchronized Configuration siteConf() {
    if (siteConf == null) {
      Schemes.discover();
      Configuration conf = new JobConf();
      conf.setClassLoader(loader);
      new HadoopSite(System.getenv()).applyTo(conf);
      Schemes.addDeclaredIn(loader, conf);
      // Hadoop's default is 2. Spark's is 1, whatever the site's files say.
      conf.setInt(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, 1);
      // Hadoop would close the stores on Ctrl-C, just when abortJob needs them.
      conf.setBoolean("fs.automatic.close", false);
      Stores.configure(conf);
      siteConf = conf;
    }
    return siteConf;
  }
}
