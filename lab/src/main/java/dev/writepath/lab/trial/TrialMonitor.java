package dev.writepath.lab.trial;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.powercut.PowerCut;
import dev.writepath.lab.trace.FaultNote;
import dev.writepath.lab.trace.TraceRecorder;
import dev.writepath.lab.verdict.EndedJob;
import dev.writepath.lab.verdict.Evidence;
import dev.writepath.lab.verdict.Isolation;
import dev.writepath.lab.verdict.IsolationCheck;
import dev.writepath.lab.verdict.JobOutcome;
import dev.writepath.lab.verdict.Judge;
import dev.writepath.lab.verdict.Row;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.TrialWrite;
import dev.writepath.store.StoreCalls;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/**
 * Follows the jobs on one target through their events, and then judges the output. It needs each
 * event while the caller is still held.
 *
 * <p>{@code orders} is always each order in which the ended jobs may have taken effect.
 */
public final class TrialMonitor implements Consumer<Event> {
  private final Target target;
  private final IsolationCheck isolation;
  private final @Nullable TraceRecorder recorder;
  private volatile @Nullable PowerCut powerCut;

  /** Puts the old rows in the target. Only a monitor that {@code records} has evidence. */
  public TrialMonitor(Target target, TrialWrite.Mode first, boolean records) throws IOException {
    target.prepare();
    if (first == TrialWrite.Mode.COMPACTION) {
      target.addSmallFiles();
    }
    this.target = target;
    this.isolation = new IsolationCheck(target);
    this.recorder = records ? TraceRecorder.withRows(target.watched()) : null;
  }

  /** Stores a workload's input, and returns the request that writes it. */
  public WriteRequest request(TrialWrite workload) throws IOException {
    isolation.expect(workload);
    return target.request(workload);
  }

  /** Starts to track what is synced. Call it after {@link #request}, so that the input survives. */
  public void prepareForPowerCut(Configuration conf) throws IOException {
    powerCut = new PowerCut(target, conf);
  }

  @Override
  public void accept(Event event) {
    if (recorder != null) {
      recorder.accept(event);
    }
    isolation.accept(event);
    Optional.ofNullable(powerCut).ifPresent(cut -> cut.accept(event));
  }

  /** Leaves the output as the worst power cut would, and says what the disk lost. */
  public FaultNote cutPower(List<List<EndedJob>> orders) throws IOException {
    // The recoveries of the states that are only tried stay out of the record.
    return requireNonNull(powerCut)
        .apply(() -> Judge.rule(target, target::recover, orders, List.of()).verdict());
  }

  /** Judges the output, which recovers it. {@code faults} has a sentence for each that fired. */
  public Judge.Ruling rule(List<List<EndedJob>> orders, List<String> faults) {
    return Judge.rule(
        target, recorder == null ? target::recover : this::recoverOnRecord, orders, faults);
  }

  public Isolation isolation() {
    return isolation.isolation();
  }

  /** Ends the record. Nothing may be writing. */
  public Evidence evidence(@Nullable JobOutcome outcome, List<List<EndedJob>> orders) {
    List<List<Row>> allowed =
        orders.stream().flatMap(jobs -> Judge.allowedAfter(jobs).stream()).toList();
    return new Evidence(requireNonNull(recorder).trace(), outcome, allowed);
  }

  private void recoverOnRecord() throws IOException {
    Settings storeCalls = Settings.NONE.with(Seam.STORE_EVENTS.key(), "true");
    Seam.create(storeCalls, getClass().getClassLoader(), requireNonNull(recorder))
        .actAs(new Actor(Evidence.RECOVERY, "", null), StoreCalls.action(target::recover));
  }
}
