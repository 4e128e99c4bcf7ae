package dev.writepath.demo;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.lab.process.HeldCall;
import dev.writepath.lab.process.Supervisor;
import dev.writepath.lab.scenario.Point;
import dev.writepath.lab.scenario.Timeline;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes each call of a {@link Take} through its {@link Lane}, and records it. */
final class Stepper implements Supervisor {
  private final Timeline timeline;
  private final String output;
  private final Consumer<Event> recorder;
  private final Map<String, Job> jobs = new ConcurrentHashMap<>();
  private volatile @Nullable Job latest;

  Stepper(Timeline timeline, String output, Consumer<Event> recorder) {
    this.recorder = recorder;
    this.timeline = timeline;
    this.output = output;
  }

  /** The job to which ids belong that are first seen from now on. Earlier ones must be held. */
  Job nextJob() {
    Job job = new Job(timeline);
    latest = job;
    return job;
  }

  @Override
  public void hear(Event event) {
    // The script acts on what its job has heard, and then expects to find it recorded.
    recorder.accept(event);
    if (latest != null) {
      jobOf(event.call().actor()).add(event);
    }
    timeline.add(event);
  }

  @Override
  public void supervise(HeldCall held) throws IOException, InterruptedException {
    Call call = held.call();
    Lane lane = jobOf(call.actor()).laneOf(call.actor());
    if (!lane.pass(new Point(call, false, List.of(), output))) {
      hear(new Event(call, Event.Phase.THREW, Event.nowMicros(), 0, "The lesson failed it."));
      held.fail();
      return;
    }
    if (call.step().layer() != Step.Layer.STORE) {
      hear(new Event(call, Event.Phase.BEGAN, Event.nowMicros(), 0, ""));
    }
    Event end = held.make();
    hear(end);
    if (end.phase() == Event.Phase.THREW || lane.pass(new Point(call, true, List.of(), output))) {
      held.release();
    } else {
      held.fail();
    }
  }

  private Job jobOf(Actor actor) {
    Job newest = requireNonNull(latest);
    return actor.job().isEmpty() ? newest : jobs.computeIfAbsent(actor.job(), id -> newest);
  }
}
