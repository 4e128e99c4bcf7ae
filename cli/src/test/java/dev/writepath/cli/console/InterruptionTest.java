package dev.writepath.cli.console;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.fail;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class InterruptionTest {
  private final Interruption interruption = new Interruption("The lab");

  @Test
  void workDoesNotBeginAfterTheSignal() {
    interruption.signal();
    assertInterrupted(() -> fail("The work began."));
  }

  @Test
  void aSwallowedInterruptIsRemembered() {
    assertInterrupted(
        () -> {
          interruption.signal();
          assertThat(Thread.interrupted()).isTrue();
          interruption.check();
          return "";
        });
  }

  @Test
  void aFailureThatFollowsTheSignalIsAnInterruption() {
    assertInterrupted(
        () -> {
          interruption.signal();
          throw new ExceptionInInitializerError();
        });
  }

  @Test
  void anyOtherFailureStaysAsItIs() {
    RuntimeException failure = new IllegalStateException();
    assertThatThrownBy(
            () ->
                interruption.during(
                    () -> {
                      throw failure;
                    }))
        .isSameAs(failure);
  }

  @Test
  void aSignalAfterTheWorkLeavesItsThreadInPeace() {
    interruption.during(() -> "");
    interruption.signal();
    assertThat(Thread.interrupted()).isFalse();
  }

  private void assertInterrupted(Supplier<String> work) {
    assertThatThrownBy(() -> interruption.during(work))
        .isInstanceOfSatisfying(
            WriteException.class, e -> assertThat(e.condition()).isEqualTo(Condition.INTERRUPTED));
    assertThat(Thread.interrupted()).isFalse();
  }
}
