package dev.writepath.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Each digest here is one bit, so a number names a set of them. */
class ExpectationTest {
  private static final int UNTOUCHED = 1;
  private static final int HELD = 2;
  private static final int A = 4;
  private static final int B = 8;
  private static final int C = 16;

  @Test
  void appendsLeaveEveryCommittedJobAndPerhapsAnUnknownOne() {
    assertThat(accepted(Mode.APPEND, List.of(A, B), List.of(C)))
        .containsExactly(UNTOUCHED + HELD + A + B, UNTOUCHED + HELD + A + B + C);
  }

  @Test
  void overwritesLeaveOneJobWholeAndThePartitionsThatNoneWrote() {
    assertThat(accepted(Mode.DYNAMIC, List.of(A, B), List.of()))
        .containsExactly(UNTOUCHED + A, UNTOUCHED + B);
  }

  @Test
  void theOldRowsMayStayOnlyIfNoOverwriteCommitted() {
    assertThat(accepted(Mode.DYNAMIC, List.of(), List.of(C)))
        .containsExactly(UNTOUCHED + HELD, UNTOUCHED + C);
  }

  private static List<Integer> accepted(Mode mode, List<Integer> committed, List<Integer> unknown) {
    return IntStream.range(0, 2 * C)
        .filter(
            found -> {
              Expectation expected = new Expectation(mode, rows(UNTOUCHED + HELD), rows(UNTOUCHED));
              expected.after(
                  committed.stream().map(ExpectationTest::rows).toList(),
                  unknown.stream().map(ExpectationTest::rows).toList());
              return expected.check(rows(found)).isEmpty();
            })
        .boxed()
        .toList();
  }

  private static OutputDigest rows(int bits) {
    return new OutputDigest(Integer.bitCount(bits), bits, 0, 0);
  }
}
