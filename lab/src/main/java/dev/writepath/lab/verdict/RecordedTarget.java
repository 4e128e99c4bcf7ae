package dev.writepath.lab.verdict;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.trace.TraceRecorder;
import dev.writepath.lab.trace.Watched;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** A target whose trial is recorded, its recovery included. It is given the jobs' events. */
public final class RecordedTarget implements Target, Consumer<Event> {
  private final Target target;
  private volatile @Nullable TraceRecorder recorder;

  public RecordedTarget(Target target) {
    this.target = target;
  }

  /**
   * Ends the record. Nothing may be writing.
   *
   * @param orders each order in which the jobs may have taken effect
   */
  public Evidence evidence(@Nullable JobOutcome outcome, List<List<EndedJob>> orders) {
    List<List<Row>> allowed =
        orders.stream().flatMap(jobs -> Judge.allowedAfter(jobs).stream()).toList();
    return new Evidence(requireNonNull(recorder).trace(), outcome, allowed);
  }

  @Override
  public void accept(Event event) {
    requireNonNull(recorder).accept(event);
  }

  @Override
  public Path output() {
    return target.output();
  }

  @Override
  public Watched watched() throws IOException {
    return target.watched();
  }

  @Override
  public void prepare() throws IOException {
    target.prepare();
    recorder = TraceRecorder.withRows(watched());
  }

  @Override
  public WriteRequest request(Workload workload) throws IOException {
    return target.request(workload);
  }

  @Override
  public List<Row> read() throws IOException {
    return target.read();
  }

  @Override
  public void recover() throws IOException {
    Settings storeCalls = Settings.NONE.with(Seam.STORE_EVENTS.key(), "true");
    Seam.create(storeCalls, getClass().getClassLoader(), this)
        .actAs(
            new Actor(Evidence.RECOVERY, "", null),
            () -> {
              target.recover();
              return "";
            });
  }
}
