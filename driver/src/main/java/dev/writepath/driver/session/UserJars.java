package dev.writepath.driver.session;

import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The jars that hold a user's own protocols and committers. */
public final class UserJars {
  private UserJars() {}

  /** Adds {@code jars} to those that the settings name, all checked and made absolute. */
  public static Settings add(Settings settings, List<Path> jars) {
    String all =
        Stream.concat(settings.get(Settings.JARS).stream().map(Path::of), jars.stream())
            .map(UserJars::checked)
            .collect(Collectors.joining(","));
    return all.isEmpty() ? settings : settings.with(Settings.JARS.key(), all);
  }

  /** A loader for those jars, behind the caller's own. */
  public static URLClassLoader loader(Settings settings) {
    URL[] urls = settings.get(Settings.JARS).stream().map(UserJars::url).toArray(URL[]::new);
    return new URLClassLoader(urls, Thread.currentThread().getContextClassLoader());
  }

  private static String checked(Path jar) {
    if (!Files.isReadable(jar)) {
      throw new WriteException(
          Condition.PATH_NOT_FOUND,
          "Cannot read the jar %s. Check the path given to --jars.".formatted(jar));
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
