package dev.writepath.job;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DiskFaultTest {
  @ParameterizedTest
  @CsvSource({
    "No space left on device, DISK_FULL",
    "Disk quota exceeded, DISK_FULL",
    "The DiskSpace quota of /a is exceeded: quota = 1, DISK_FULL",
    "/a: Read-only file system, READ_ONLY_DISK",
    "/a (Permission denied), PERMISSION_DENIED"
  })
  void aLastingFaultIsNamedAndNotRetried(String reason, Condition expected) {
    WriteException error =
        explain(new UncheckedIOException("Cannot close", new IOException(reason)));

    assertThat(error.condition()).isEqualTo(expected);
    assertThat(error.condition().isRetryable()).isFalse();
    assertThat(error).hasMessageContainingAll("Cannot write /a", reason);
  }

  @Test
  void aDenialNeedsNoWords() {
    assertThat(explain(new AccessDeniedException("/a")).condition())
        .isEqualTo(Condition.PERMISSION_DENIED);
  }

  @Test
  void otherFailuresKeepTheirCondition() {
    assertThat(
            List.of(
                new IOException("Input/output error"),
                new NumberFormatException("For input string: Permission denied"),
                new UnsatisfiedLinkError("no snappyjava")))
        .allMatch(failure -> explain(failure).condition() == Condition.TASK_WRITE_FAILED);
  }

  private static WriteException explain(Throwable failure) {
    return Failures.explain("Cannot write /a", failure, Condition.TASK_WRITE_FAILED);
  }
}
