package dev.writepath.environment;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/** The jars that hold a user's own protocols and committers. */
public final class UserJars {
  private UserJars() {}

  /**
   * Adds {@code jars} to those that the settings name, all checked and made absolute. One in a
   * store is copied to this machine, for as long as the JVM runs.
   */
  public static Settings add(Settings settings, List<Path> jars) {
    String all =
        Stream.concat(
                settings.get(Settings.JARS).stream().map(jar -> onThisMachine(jar, settings, jars)),
                jars.stream())
            .map(UserJars::checked)
            .collect(Collectors.joining(","));
    return all.isEmpty() ? settings : settings.with(Settings.JARS.key(), all);
  }

  /** A loader for those jars, behind the caller's own. */
  public static URLClassLoader loader(Settings settings) {
    URL[] urls = settings.get(Settings.JARS).stream().map(UserJars::url).toArray(URL[]::new);
    return new URLClassLoader(urls, Thread.currentThread().getContextClassLoader());
  }

  private static Path onThisMachine(String jar, Settings settings, List<Path> others) {
    if (!Locations.hasScheme(jar)) {
      return Path.of(jar);
    }
    // A local jar may hold the file system that this one is in.
    String local =
        settings.get(Settings.JARS).stream()
            .filter(other -> !Locations.hasScheme(other))
            .collect(Collectors.joining(","));
    try (Environment environment =
        new Environment(add(settings.with(Settings.JARS.key(), local), others))) {
      return environment.withUserJars(() -> fetch(jar, environment.hadoopConf(settings)));
    } catch (IOException e) {
      throw new WriteException(
          e instanceof FileNotFoundException ? Condition.PATH_NOT_FOUND : Condition.STORE_ERROR,
          "Cannot read the jar %s: %s. Check the path given to --jars."
              .formatted(jar, Failures.describe(e)),
          e);
    }
  }

  private static Path fetch(String jar, Configuration conf) throws IOException {
    org.apache.hadoop.fs.Path source = Locations.qualify(jar, conf);
    if (Locations.isLocal(source)) {
      return Path.of(Locations.show(source));
    }
    try (InputStream in = source.getFileSystem(conf).open(source)) {
      Path copy = Files.createTempFile("writepath-", ".jar");
      copy.toFile().deleteOnExit();
      try (OutputStream out = Files.newOutputStream(copy)) {
        in.transferTo(out);
      }
      return copy;
    }
  }

  private static String checked(Path jar) {
    if (!Files.isReadable(jar)) {
      throw Condition.PATH_NOT_FOUND.error(
          "Cannot read the jar %s. Check the path given to --jars.", jar);
    }
    return jar.toAbsolutePath().toString();
  }

  private static URL url(String jar) {
    try {
      return Path.of(jar).toUri().toURL();
    } catch (MalformedURLException e) {
      throw new UncheckedIOException(e);
    }
  }
}
