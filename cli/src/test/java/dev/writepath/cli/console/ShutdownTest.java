package dev.writepath.cli.console;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

class ShutdownTest {
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();

  @Test
  void aCommandThatEndsPicksTheCode() {
    Shutdown.Overdue never = new Shutdown.Overdue(Duration.ofDays(1), 3, () -> {});

    assertThat(Shutdown.await(() -> exitCode.complete(0), exitCode, () -> never)).isZero();
  }

  @Test
  void theWaitEndsThoughStoppingAndReportingBothHang() {
    CompletableFuture<Boolean> released = new CompletableFuture<>();
    Shutdown.Overdue now = new Shutdown.Overdue(Duration.ZERO, 3, released::join);
    try {
      assertThat(Shutdown.await(released::join, exitCode, () -> now)).isEqualTo(3);
    } finally {
      released.complete(true);
    }
  }
}
