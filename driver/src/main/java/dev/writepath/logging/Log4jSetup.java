package dev.writepath.logging;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.apache.log4j.config.PropertiesConfiguration;
import org.apache.log4j.helpers.OptionConverter;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.Configurator;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.properties.PropertiesConfigurationBuilder;
import org.apache.logging.log4j.status.StatusConsoleListener;
import org.apache.logging.log4j.status.StatusData;
import org.apache.logging.log4j.status.StatusListener;
import org.apache.logging.log4j.status.StatusLogger;

/** Makes one Log4j configuration of the keys in both syntaxes. Log4j's bridge reads the old one. */
final class Log4jSetup {
  private static final Pattern KNOWN_KEY =
      Pattern.compile(
          String.join(
              "|",
              "(appender|filter|script|property|customLevel)\\..+",
              "(rootLogger|logger\\.[^.]+)(\\.(name|level|type|additivity|includeLocation|(appenderRef|filter|property).*))?",
              "appenders|loggers|filters|name|status|dest|verbose|packages|monitorInterval|shutdownHook|shutdownTimeout|advertiser",
              "log4j\\.(logger|category|appender|additivity|renderer)\\..+",
              "log4j\\.(rootLogger|rootCategory|threshold|debug|reset)"));
  private static final Pattern LOG4J1_ROOT = Pattern.compile("log4j\\.root(Logger|Category)");
  private static final Pattern LOG4J1_LOGGER =
      Pattern.compile("log4j\\.(logger|category)\\..+|" + LOG4J1_ROOT);

  /** The defaults that let a logging file of a line or two work. */
  private static final Map<String, String> CONSOLE =
      Map.of(
          "rootLogger.appenderRef.stderr.ref", "console",
          "appender.console.type", "Console",
          "appender.console.name", "console",
          "appender.console.target", "SYSTEM_ERR",
          "appender.console.layout.type", "PatternLayout",
          "appender.console.layout.pattern", "%d{HH:mm:ss.SSS} %p %c: %m%n%ex");

  private final LoggingFiles files;

  private Log4jSetup(LoggingFiles files) {
    this.files = files;
  }

  /** Starts Log4j with what can be used of the files, and blames them for the rest. */
  static void start(LoggingFiles files) {
    Configurator.initialize(configure(files));
  }

  static Configuration configure(LoggingFiles files) {
    Log4jSetup setup = new Log4jSetup(files);
    Properties keys = files.log4j2();
    files.keys().stream()
        .filter(key -> !KNOWN_KEY.matcher(key).matches() && !files.isVariable(key))
        .findFirst()
        .ifPresent(key -> files.blame(Set.of(key), "Log4j has no key '%s'".formatted(key)));
    Configuration configuration =
        setup.attempt(keys, Level.WARN, () -> build(keys)).orElseGet(() -> build(new Properties()));
    setup.addLog4j1(configuration);
    return configuration;
  }

  private static Configuration build(Properties keys) {
    Set<String> given = keys.stringPropertyNames();
    if (given.stream().noneMatch(key -> key.startsWith("appender."))) {
      CONSOLE.forEach(keys::putIfAbsent);
    }
    if (!given.contains("rootLogger")) {
      keys.putIfAbsent(
          "rootLogger.level",
          given.stream().anyMatch(key -> key.startsWith("rootLogger.")) ? "error" : "off");
    }
    Configuration configuration =
        new PropertiesConfigurationBuilder()
            .setConfigurationSource(ConfigurationSource.NULL_SOURCE)
            .setRootProperties(keys)
            .build();
    configuration.initialize();
    return configuration;
  }

  private void addLog4j1(Configuration configuration) {
    Properties keys = files.log4j1();
    if (keys.isEmpty()) {
      return;
    }

    Configuration old = new PropertiesConfiguration((LoggerContext) null, keys);
    // The bridge also warns of sound files, about defaults that it has filled in itself.
    if (attempt(keys, Level.ERROR, () -> started(old, keys)).isEmpty()) {
      return;
    }
    if (keys.stringPropertyNames().stream().anyMatch(LOG4J1_ROOT.asMatchPredicate())) {
      replaceRoot(configuration.getRootLogger(), old.getRootLogger());
    }
    old.getLoggers()
        .forEach(
            (name, logger) -> {
              configuration.removeLogger(name);
              configuration.addLogger(name, logger);
            });
    Optional.ofNullable(old.getFilter()).ifPresent(configuration::addFilter);
  }

  private Configuration started(Configuration configuration, Properties keys) {
    keys.stringPropertyNames().stream()
        .filter(LOG4J1_LOGGER.asMatchPredicate())
        .forEach(key -> checkLogger(key, keys));
    configuration.initialize();
    configuration.start();
    return configuration;
  }

  private static void replaceRoot(LoggerConfig root, LoggerConfig other) {
    root.setLevel(other.getLevel());
    if (!other.getAppenders().isEmpty()) {
      root.getAppenders().keySet().forEach(root::removeAppender);
      other.getAppenders().values().forEach(appender -> root.addAppender(appender, null, null));
    }
  }

  /** The bridge takes an unknown level for DEBUG, and passes over an unknown appender. */
  private void checkLogger(String key, Properties keys) {
    List<String> words = List.of(OptionConverter.findAndSubst(key, keys).split("\\s*,\\s*", -1));
    if (!words.get(0).isEmpty() && OptionConverter.convertLevel(words.get(0), null) == null) {
      files.blame(Set.of(key), "%s has the unknown level '%s'".formatted(key, words.get(0)));
    }
    for (String appender : words.subList(1, words.size())) {
      if (!appender.isEmpty() && !keys.containsKey("log4j.appender." + appender)) {
        files.blame(Set.of(key), "%s has the unknown appender '%s'".formatted(key, appender));
      }
    }
  }

  /** Log4j throws for some mistakes, and tells of others only in its status log. */
  private Optional<Configuration> attempt(
      Properties keys, Level least, Supplier<Configuration> step) {
    Set<String> names = keys.stringPropertyNames();
    List<String> problems = new ArrayList<>();
    StatusListener listener =
        new StatusConsoleListener(least) {
          @Override
          public void log(StatusData data) {
            problems.add(data.getMessage().getFormattedMessage());
          }
        };
    StatusLogger.getLogger().registerListener(listener);
    try {
      return Optional.of(step.get());
    } catch (RuntimeException e) {
      problems.add(0, e.getMessage() == null ? e.toString() : e.getMessage());
      return Optional.empty();
    } finally {
      StatusLogger.getLogger().removeListener(listener);
      problems.stream().findFirst().ifPresent(problem -> files.blame(names, problem));
    }
  }
}
