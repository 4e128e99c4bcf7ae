package dev.writepath.lab.sweep;

import dev.writepath.driver.WriteSession;
import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.process.ExecutorThreads;
import dev.writepath.lab.sweep.Schedule.Part;
import dev.writepath.lab.verdict.Evidence;
import dev.writepath.lab.verdict.Place;
import dev.writepath.lab.verdict.RecordedTarget;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.Verdict;
import dev.writepath.store.IoRunnable;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** A session that plays one schedule after another. Used by one thread at a time. */
final class Lane implements AutoCloseable {
  /** Two jobs can be under way, and a task that waits for its turn holds a slot. */
  private static final int SLOTS = 4;

  private final Subject subject;
  private final Configuration conf;
  private final ThreadGroup group = new ThreadGroup("sweep");
  private final CountDownLatch started = new CountDownLatch(1);
  private final Seam seam;
  private final WriteSession session;
  private int recoveries;

  Lane(Subject subject, Configuration conf) {
    this.subject = subject;
    this.conf = new Configuration(conf);
    String ours = FaultInterceptor.class.getName();
    Settings settings = subject.settings();
    String key = Seam.INTERCEPTORS.key();
    this.seam =
        Seam.create(Settings.NONE.with(key, ours), getClass().getClassLoader(), event -> {});
    WriteSession.Builder builder = WriteSession.builder().cores(SLOTS);
    settings.with(key, settings.get(Seam.INTERCEPTORS) + "," + ours).asMap().forEach(builder::conf);
    this.session = builder.launcher(new ExecutorThreads(group)).listener(this::hear).open();
  }

  /**
   * Plays a schedule in a new folder, and removes that.
   *
   * @param records how many more unsafe trials are to keep their evidence
   */
  ScheduleTrial.Report play(Schedule schedule, Place place, Semaphore records)
      throws IOException, InterruptedException, TimeoutException {
    // A run would take the threads that a starting executor makes for its own.
    if (!started.await(1, TimeUnit.MINUTES)) {
      throw new WriteException(
          Condition.EXECUTOR_START_FAILED,
          "The fault lab's executor did not start. Check the settings given with --conf.");
    }
    Target plain = Target.of(subject, place, conf);
    RecordedTarget recorded = records.availablePermits() > 0 ? new RecordedTarget(plain) : null;
    Target target = recorded == null ? plain : recorded;
    Consumer<Event> recorder = recorded == null ? event -> {} : recorded;
    Seniority seniority = new Seniority();
    ScheduleTrial trial =
        new ScheduleTrial(
            target,
            plain,
            conf,
            recorder,
            (part, events) ->
                new Run(group, place, conf, seniority, part.faults(), bodyOf(part, plain), events));
    ScheduleTrial.Report report = trial.play(schedule);
    if (recorded != null && report.ruling().verdict() == Verdict.UNSAFE && records.tryAcquire()) {
      report = report.with(trial.evidenceIn(recorded));
    }
    for (Path folder : List.of(place.folder(), place.scratch())) {
      folder.getFileSystem(conf).delete(folder, true);
    }
    return report;
  }

  @Override
  public void close() {
    session.close();
  }

  private void hear(Event event) {
    if (event.step() == Step.EXECUTOR_REGISTERED || event.step() == Step.EXECUTOR_LOST) {
      started.countDown();
    }
    if (event.call().actor().isDriver() && event.step().layer() == Step.Layer.CLUSTER) {
      FaultInterceptor.hear(event);
    }
  }

  private IoRunnable bodyOf(Part part, Target target) throws IOException {
    if (part.workload().isPresent()) {
      WriteRequest request = target.request(part.workload().get());
      return () -> session.write(request);
    }
    Actor recovery = new Actor(Evidence.RECOVERY + "-" + ++recoveries, "", null);
    return () ->
        seam.actAs(
            recovery,
            () -> {
              target.recover();
              return "";
            });
  }
}
