package dev.writepath.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class Log4jSetupTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "logger.X.name = a.B;logger.X.level = all | ''",
        "rootLogger.level = off | log4j.logger.a.B=ALL",
        "log4j.logger.a.B=ALL | ''",
        "'' | \uFEFFlog4j.logger.a.B=ALL",
        "'' | logger.X.name = a.B;logger.X.level = all",
        "logger.X.name = a.B;logger.X.level = warn | log4j.logger.a.B=ALL"
      })
  void aRecipeAloneTurnsOnOneLogger(String two, String one) throws IOException {
    LoggingFiles files = files(two, one);

    Configuration configuration = Log4jSetup.configure(files);

    assertThat(files.warnings()).isEmpty();
    assertThat(configuration.getLoggerConfig("a.B").getLevel()).isEqualTo(Level.ALL);
    assertThat(configuration.getLoggerConfig("a.B").getParent().getAppenders())
        .containsOnlyKeys("console");
    assertThat(configuration.getLoggerConfig("a.C").getLevel()).isEqualTo(Level.OFF);
  }

  @Test
  void aWholeConfigurationInTheOldSyntaxReplacesTheRoot() throws IOException {
    Path log = folder.resolve("log");
    LoggingFiles files =
        files(
            "rootLogger.level = off",
            "log4j.rootCategory=INFO, console;log4j.appender.console=org.apache.log4j.FileAppender;"
                + "log4j.appender.console.File="
                + log
                + ";log4j.appender.console.layout=org.apache.log4j.PatternLayout;"
                + "log4j.appender.console.layout.ConversionPattern=%c %m%n;log4j.logger.quiet=WARN");

    try (LoggerContext context = new LoggerContext("test")) {
      context.start(Log4jSetup.configure(files));
      context.getLogger("a.B").info("heard");
      context.getLogger("quiet.C").info("not heard");
    }

    assertThat(files.warnings()).isEmpty();
    assertThat(log).hasContent("a.B heard");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "logger.X.level = all | '' | log4j2.properties | name",
        "logger.X.name = a;logger.X.level = loud | '' | log4j2.properties | loud",
        "logger.X.name = a;logger.X.levl = all | '' | log4j2.properties | levl",
        "appender.a.type = Nope;appender.a.name = a | '' | log4j2.properties | Nope",
        "<Configuration/> | '' | log4j2.properties | <Configuration/>",
        "'' | log4j.logger.a=\\uZZ | log4j.properties | cannot be read",
        "'' | log4j.logger.a=LOUD | log4j.properties | LOUD",
        "'' | log4j.loger.a=ALL | log4j.properties | log4j.loger.a",
        "'' | log4j.logger.a=${b | log4j.properties | ${b",
        "'' | log4j.rootLogger=INFO, nowhere | log4j.properties | nowhere",
        "'' | log4j.rootLogger=INFO, a;log4j.appender.a=no.Such | log4j.properties | no.Such"
      })
  void aBrokenFileIsNamed(String two, String one, String file, String cause) throws IOException {
    LoggingFiles files = files(two, one);

    Log4jSetup.configure(files);

    assertThat(files.warnings())
        .singleElement()
        .asString()
        .contains("file " + folder.resolve(file) + " is broken", cause);
  }

  private LoggingFiles files(String two, String one) throws IOException {
    return new LoggingFiles(
        List.of(
            Files.writeString(folder.resolve("log4j2.properties"), two.replace(';', '\n'))
                .toString(),
            Files.writeString(folder.resolve("log4j.properties"), one.replace(';', '\n'))
                .toString()));
  }
}
