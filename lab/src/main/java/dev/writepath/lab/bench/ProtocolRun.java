package dev.writepath.lab.bench;

import dev.writepath.driver.WriteSession;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Secrets;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The rounds of one protocol in one session, which are played one at a time and verified. */
final class ProtocolRun {
  /** Each unknown append doubles the states that its destination may be in. */
  private static final int MOST_UNKNOWN_APPENDS = 16;

  private final BenchPlan plan;
  private final Recorder recorder;
  private final BenchInput input;
  private final BenchOutputs outputs;

  /** Counts the timed rounds, and so is negative during the warm-ups. */
  private int round;

  private @Nullable Destination destination;
  private boolean unverified;
  private OutputDigest found = OutputDigest.NOTHING;
  private BenchRun.@Nullable Problem problem;

  private record Destination(BenchOutput output, Expectation expected) {}

  ProtocolRun(BenchPlan plan, Recorder recorder, BenchInput input, BenchOutputs outputs) {
    this.plan = plan;
    this.recorder = recorder;
    this.input = input;
    this.outputs = outputs;
    this.round = -plan.warmups();
  }

  boolean isOver() {
    return problem != null
        || (round >= plan.repeats() && recorder.elapsed() >= plan.workload().durationSeconds());
  }

  /** Whether it has figures to show, though it may have been cut short. */
  boolean canBeShown() {
    return problem != null || (round > 0 && !unverified);
  }

  /** What {@link #play} will do next. */
  String describe() {
    double duration = plan.workload().durationSeconds();
    String step =
        duration > 0
            ? "%d of %d s".formatted((long) recorder.elapsed(), Math.round(duration))
            : "write %d of %d".formatted(round + 1, plan.repeats());
    return recorder.name() + ": " + (round < 0 ? "warming up" : step);
  }

  /** Plays the next round. What goes wrong in it ends this run, and no other. */
  void play(WriteSession session) throws IOException {
    try {
      if (destination == null) {
        destination = fill(session, outputs.next(recorder.protocol()));
      }
      race(session, destination);
    } catch (WriteException e) {
      stopIfInterrupted(e);
      problem = problem(e.condition().name(), e.getMessage());
    } catch (IOException e) {
      stopIfInterrupted(e);
      found = OutputDigest.NOTHING;
      problem =
          problem(
              Bench.WRONG_OUTPUT, "The output cannot be read back: " + Failures.describe(e) + ".");
    }
    boolean lasts = plan.workload().durationSeconds() > 0 && round > 0;
    if (destination != null && (!lasts || isOver())) {
      remove(destination.output());
      destination = null;
    }
  }

  BenchRun summarize(WriteSession session, boolean sharesCores) {
    recorder.countSlotsOf(session);
    return recorder.summarize(input.workload(), sharesCores, found, problem);
  }

  private Destination fill(WriteSession session, BenchOutput output) throws IOException {
    Mode mode = plan.workload().mode();
    OutputDigest held = OutputDigest.NOTHING;
    if (mode != Mode.CREATE) {
      session.write(output.request(input.request(BenchInput.FILL)));
      held = input.rowsOf(BenchInput.FILL, output);
    }
    OutputDigest untouched = mode == Mode.DYNAMIC ? input.untouched() : OutputDigest.NOTHING;
    return new Destination(output, new Expectation(mode, held, untouched));
  }

  private void race(WriteSession session, Destination into) throws IOException {
    Workload workload = plan.workload();
    // Two rounds in a row write different rows, or an overwrite that did nothing would pass.
    int first = workload.durationSeconds() > 0 ? Math.floorMod(round, 2) * workload.writers() : 0;
    Map<Integer, WriteRequest> requests = new TreeMap<>();
    for (int job = first; job < first + workload.writers(); job++) {
      requests.put(job, into.output().request(workload.mode().applyTo(input.request(job))));
    }
    unverified = true;
    recorder.beginRound();
    Round played = Round.race(session, requests);
    recorder.endRound();
    if (workload.writers() == 1 && played.committed().isEmpty()) {
      throw played.errors().get(0);
    }
    boolean timed = round++ >= 0;
    if (timed) {
      recorder.keep(played);
    }
    boolean inDoubt = expect(played, into);
    // Later appends hide no damage, and to read a growing output every time would take ever longer.
    boolean canWait =
        workload.mode() == Mode.APPEND && workload.durationSeconds() > 0 && timed && !isOver();
    if (inDoubt || !canWait) {
      verify(played, into);
    }
    if (problem != null && !timed) {
      recorder.keep(played);
    } else if (problem == null && isOver() && recorder.commits() == 0) {
      throw played.errors().get(0);
    }
  }

  /** Returns whether some job did not report success. */
  private boolean expect(Round played, Destination into) throws IOException {
    List<OutputDigest> committed = new ArrayList<>();
    List<OutputDigest> unknown = new ArrayList<>();
    for (Round.Job job : played.jobs()) {
      WriteException error = job.error();
      if (error == null) {
        committed.add(input.rowsOf(job.number(), into.output()));
      } else if (job.mayHaveCommitted()) {
        unknown.add(input.rowsOf(job.number(), into.output()));
        if (plan.workload().mode() == Mode.APPEND && unknown.size() > MOST_UNKNOWN_APPENDS) {
          throw error;
        }
      }
    }
    into.expected().after(committed, unknown);
    return !played.errors().isEmpty();
  }

  private void verify(Round played, Destination into) throws IOException {
    found = input.read(into.output());
    unverified = false;
    Optional<String> difference = into.expected().check(found);
    if (difference.isPresent()) {
      problem = problem(Bench.WRONG_OUTPUT, difference.get() + outcomes(played));
    }
  }

  private static String outcomes(Round played) {
    if (played.jobs().size() == 1) {
      return "";
    }
    String failed =
        played.errors().stream()
            .map(error -> error.condition().name())
            .distinct()
            .collect(Collectors.joining(", ", ", and the rest failed with ", ""));
    return " Of the last %d jobs that raced, %d reported success%s. No order of the successful jobs leaves this output."
        .formatted(
            played.jobs().size(),
            played.committed().size(),
            played.errors().isEmpty() ? "" : failed);
  }

  private static void remove(BenchOutput output) {
    try {
      output.close();
    } catch (IOException | RuntimeException e) {
      // It goes with the workspace, whose removal warns if that fails too.
      LoggerFactory.getLogger(ProtocolRun.class).warn("Cannot remove {}.", output.place(), e);
    }
  }

  /** A failure that an interrupt caused says nothing of the protocol. */
  private static void stopIfInterrupted(Exception failure) throws IOException {
    if (Thread.currentThread().isInterrupted()
        || (failure instanceof WriteException error
            && error.condition() == Condition.INTERRUPTED)) {
      Thread.currentThread().interrupt();
      throw new IOException(failure);
    }
  }

  private static BenchRun.Problem problem(String condition, String message) {
    return new BenchRun.Problem(condition, Secrets.redact(message));
  }
}
