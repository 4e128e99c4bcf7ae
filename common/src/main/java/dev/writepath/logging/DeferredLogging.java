package dev.writepath.logging;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.ServiceLoader;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Stands in front of the real SLF4J binding, which the launcher arranges through {@code
 * slf4j.provider}.
 *
 * <p>Starting Log4j costs more than a small job does, in every process. While its configuration
 * lets only errors through, it is not started until there is one. With any other configuration,
 * callers get Log4j's own loggers.
 */
public final class DeferredLogging implements SLF4JServiceProvider {
  private final IMarkerFactory markers = new BasicMarkerFactory();
  private final MDCAdapter context = new NOPMDCAdapter();
  private final boolean errorsOnly =
      logsOnlyErrors(System.getProperty("log4j2.configurationFile", ""));

  @Override
  public ILoggerFactory getLoggerFactory() {
    return errorsOnly
        ? name -> new ErrorsOnlyLogger(name, () -> Binding.LOGGERS.getLogger(name))
        : Binding.LOGGERS;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return markers;
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return context;
  }

  @Override
  public String getRequestedApiVersion() {
    return "2.0.99";
  }

  @Override
  public void initialize() {}

  /** False in any doubt, which costs only time. */
  static boolean logsOnlyErrors(String configurationFile) {
    Properties configuration = new Properties();
    try (InputStream in = Files.newInputStream(Path.of(configurationFile))) {
      configuration.load(in);
    } catch (IOException | IllegalArgumentException e) {
      return false;
    }
    return configuration.getProperty("rootLogger.level", "").strip().equalsIgnoreCase("error")
        && configuration.stringPropertyNames().stream()
            .allMatch(key -> key.startsWith("rootLogger.") || key.startsWith("appender."));
  }

  /** The real binding, which starts when this class is first used. */
  private static final class Binding {
    static final ILoggerFactory LOGGERS = start();

    private static ILoggerFactory start() {
      SLF4JServiceProvider real =
          ServiceLoader.load(SLF4JServiceProvider.class, Binding.class.getClassLoader())
              .findFirst()
              .orElseThrow();
      real.initialize();
      return real.getLoggerFactory();
    }
  }
}
