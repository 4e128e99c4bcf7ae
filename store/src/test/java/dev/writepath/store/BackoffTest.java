package dev.writepath.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.InterruptedIOException;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class BackoffTest {
  @Test
  void pausesDoubleUpToTheLimit() {
    assertThat(LongStream.generate(new Backoff(5, 25)::next).limit(5))
        .containsExactly(5L, 10L, 20L, 25L, 25L);
  }

  @Test
  void pausesNeverOverflow() {
    assertThat(LongStream.generate(new Backoff(3, Long.MAX_VALUE)::next).limit(100))
        .isSorted()
        .endsWith(Long.MAX_VALUE);
  }

  @Test
  void anInterruptEndsTheSleepAndIsKept() {
    Thread.currentThread().interrupt();
    assertThatThrownBy(() -> Backoff.sleep(60_000)).isInstanceOf(InterruptedIOException.class);
    assertThat(Thread.interrupted()).isTrue();
  }
}
