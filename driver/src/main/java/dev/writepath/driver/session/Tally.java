package dev.writepath.driver.session;

import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteResult.Written;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** What the jobs behind one result have done. Only attempts are counted from other threads. */
final class Tally {
  final Phases phases;
  final Sampling sampling;
  Written written = Written.NOTHING;
  final Set<String> detected = new LinkedHashSet<>();
  final List<SavedBadRows> savedBadRows = new ArrayList<>();
  Optional<WritePlan> plan = Optional.empty();
  final List<String> skippedBatches = new ArrayList<>();
  boolean finishesAnother;
  long badRows;
  int tasks;

  private final Set<String> jobs = ConcurrentHashMap.newKeySet();
  private final AtomicInteger attempts = new AtomicInteger();

  Tally(Phases phases, Sampling sampling) {
    this.phases = phases;
    this.sampling = sampling;
  }

  void include(String jobUuid) {
    jobs.add(jobUuid);
  }

  void countAttempt(Event event) {
    if (event.step() == Step.LAUNCH_TASK && jobs.contains(event.call().actor().job())) {
      attempts.incrementAndGet();
    }
  }

  int attempts() {
    return attempts.get();
  }
}
