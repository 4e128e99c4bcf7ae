package dev.writepath.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.ILoggerFactory;
import org.slf4j.helpers.NOPLoggerFactory;

class DeferredLoggingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rootLogger.level = off;appender.console.type = Console;#logger.a.level = debug | true",
        "rootLogger.level = off;logger.a.name = x;logger.a.level = debug | false",
        "rootLogger.level = off;logger.a = debug, console | false",
        "rootLogger.level = error | false",
        "rootLogger.level = off;log4j.logger.x = ALL | false",
        "# nothing yet | true",
        "<Configuration/> | false"
      })
  void defersOnlyWhenNothingCanBeLogged(String lines, boolean deferred) throws IOException {
    Path file = Files.writeString(folder.resolve("log4j2.properties"), lines.replace(';', '\n'));
    assertThat(new LoggingFiles(List.of(file.toString())).logNothing()).isEqualTo(deferred);
  }

  @Test
  void doesNotLookLikeAMissingBindingToNetty() {
    ILoggerFactory loggers = new DeferredLogging().getLoggerFactory();

    assertThat(loggers).isNotInstanceOf(NOPLoggerFactory.class);
    assertThat(loggers.getLogger("any").isErrorEnabled()).isFalse();
  }
}
