package dev.writepath.logging;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.Logger;

class DeferredLoggingTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "rootLogger.level = error;appender.console.type = Console;#logger.a.level = debug | true",
        "rootLogger.level = error;logger.a.name = x;logger.a.level = debug | false",
        "rootLogger.level = error;logger.a = debug, console | false",
        "rootLogger.level = warn | false",
        "<Configuration/> | false"
      })
  void defersOnlyWhenNothingButErrorsCanBeLogged(String lines, boolean deferred)
      throws IOException {
    Path file = Files.writeString(folder.resolve("log4j2.properties"), lines.replace(';', '\n'));
    assertThat(DeferredLogging.logsOnlyErrors(file.toString())).isEqualTo(deferred);
  }

  @Test
  void onlyAnErrorReachesForTheRealLogger() {
    AtomicInteger asked = new AtomicInteger();
    Logger logger =
        new ErrorsOnlyLogger(
            "test",
            () -> {
              asked.incrementAndGet();
              return org.slf4j.helpers.NOPLogger.NOP_LOGGER;
            });

    logger.warn("dropped");
    assertThat(asked).hasValue(0);
    logger.error("passed on: {}", 1);
    assertThat(asked).hasValue(1);
  }
}
