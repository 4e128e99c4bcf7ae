package dev.writepath.logging;

import dev.writepath.job.Secrets;
import java.io.File;
import java.util.Objects;
import java.util.ServiceLoader;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.helpers.BasicMarkerFactory;
import org.slf4j.helpers.NOPLogger;
import org.slf4j.helpers.NOPMDCAdapter;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Stands in front of the real SLF4J binding, which the launcher arranges through {@code
 * slf4j.provider}.
 *
 * <p>Starting Log4j costs more than a small job does, in every process. So it is not started while
 * its configuration turns everything off. With any other, callers get Log4j's loggers, behind a
 * {@link RedactingLogger}.
 */
public final class DeferredLogging implements SLF4JServiceProvider {
  /** Executors inherit it, and so do not repeat the driver's warnings about the same files. */
  private static final String WARNED = "writepath.logging.warned";

  private final IMarkerFactory markers = new BasicMarkerFactory();
  private final MDCAdapter context = new NOPMDCAdapter();

  // Not SLF4J's NOPLoggerFactory, which Netty takes for a missing binding: it then starts Log4j.
  private ILoggerFactory loggers = name -> NOPLogger.NOP_LOGGER;

  @Override
  public ILoggerFactory getLoggerFactory() {
    return loggers;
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
  public void initialize() {
    // A URL or another format, which the user named in place of our file, is left to Log4j.
    String file = System.getProperty(LoggingFiles.LOG4J2_FILE, "");
    if (!file.endsWith(".properties") || !new File(file).exists()) {
      bind();
      return;
    }
    LoggingFiles files =
        new LoggingFiles(
            LoggingFiles.PROPERTIES.stream()
                .map(System::getProperty)
                .filter(Objects::nonNull)
                .toList());
    if (!files.logNothing()) {
      Log4jSetup.start(files);
      bind();
    }
    if (!files.warnings().isEmpty() && System.setProperty(WARNED, "true") == null) {
      files
          .warnings()
          .forEach(warning -> System.err.println("warning: " + Secrets.redactLog(warning)));
    }
  }

  private void bind() {
    SLF4JServiceProvider real =
        ServiceLoader.load(SLF4JServiceProvider.class, getClass().getClassLoader())
            .findFirst()
            .orElseThrow();
    real.initialize();
    loggers = name -> new RedactingLogger(real.getLoggerFactory().getLogger(name));
  }
}
