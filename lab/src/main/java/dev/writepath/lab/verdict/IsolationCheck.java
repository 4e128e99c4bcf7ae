package dev.writepath.lab.verdict;

import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.lab.trace.Answer;
import dev.writepath.lab.trace.Unobserved;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Measures {@link Isolation}: reads a target after each call that can change what a reader sees. It
 * needs each event while the caller is still held.
 */
public final class IsolationCheck implements Consumer<Event> {
  /** Also read after these steps, for a protocol whose store calls the lab cannot see. */
  private static final Set<Step> PUBLISHING_STEPS =
      EnumSet.of(Step.CLOSE_FILE, Step.COMMIT_TASK, Step.COMMIT_JOB, Step.DELETE_WITH_JOB);

  private final Target target;
  private final List<TrialWrite> writes = new ArrayList<>();
  private Isolation isolation = Isolation.ATOMIC;

  public IsolationCheck(Target target) {
    this.target = target;
  }

  /** From now on a reader may see this write too, as long as it sees all of it. */
  public synchronized void expect(TrialWrite write) {
    writes.add(write);
  }

  @Override
  public synchronized void accept(Event event) {
    Step step = event.step();
    boolean writes =
        step.layer() == Step.Layer.STORE
            ? !Answer.isRead(step) && step != Step.SYNC
            : PUBLISHING_STEPS.contains(step);
    if (writes
        && isolation == Isolation.ATOMIC
        && event.phase() != Event.Phase.BEGAN
        && target.canShow(event.call())
        && !readsWholeWrites()) {
      isolation = Isolation.PARTIAL;
    }
  }

  public synchronized Isolation isolation() {
    return isolation;
  }

  private boolean readsWholeWrites() {
    try {
      return leadsTo(Unobserved.call(target::read), TrialWrite.OLD_ROWS, writes);
    } catch (IOException e) {
      // A read that the kill of its thread cut short says nothing of the output.
      return Thread.currentThread().isInterrupted();
    }
  }

  /** Whether some of {@code writes}, in some order, turn {@code state} into what was seen. */
  private static boolean leadsTo(List<Row> seen, List<Row> state, List<TrialWrite> writes) {
    if (Difference.between(state, seen).size() == 0) {
      return true;
    }
    for (TrialWrite next : writes) {
      List<TrialWrite> rest = new ArrayList<>(writes);
      rest.remove(next);
      if (leadsTo(seen, next.applyTo(state), rest)) {
        return true;
      }
    }
    return false;
  }
}
