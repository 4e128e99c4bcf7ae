package dev.writepath.lab.sweep;

import dev.writepath.driver.WriteSession;
import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.process.ExecutorThreads;
import dev.writepath.lab.verdict.Evidence;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.TrialWrite;
import dev.writepath.store.IoRunnable;
import dev.writepath.store.StoreCalls;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;

/** A session that runs one schedule after another. Used by one thread at a time. */
final class SweepSession implements AutoCloseable {
  /** Two jobs can be under way, and a task that waits for its turn holds a slot. */
  private static final int SLOTS = 4;

  private final Configuration conf;
  private final ThreadGroup group = new ThreadGroup("sweep");
  private final CountDownLatch started = new CountDownLatch(1);
  private final Seam seam;
  private final WriteSession session;
  private int recoveries;

  SweepSession(Subject subject, Configuration conf) {

    this.conf = new Configuration(conf);
    String ours = FaultInterceptor.class.getName();
    Settings settings = subject.settings();
    String key = Seam.INTERCEPTORS.key();
    this.seam =
        Seam.create(Settings.NONE.with(key, ours), getClass().getClassLoader(), event -> {});
    WriteSession.Builder builder = WriteSession.builder().cores(SLOTS);
    settings.with(key, settings.get(Seam.INTERCEPTORS) + "," + ours).asMap().forEach(builder::conf);
    this.session = builder.launcher(new ExecutorThreads(group)).listener(this::onEvent).open();
  }

  /** A run would mistake the threads of an executor that is still starting for its own. */
  void awaitExecutor() throws InterruptedException {
    if (!started.await(1, TimeUnit.MINUTES)) {
      throw Condition.EXECUTOR_START_FAILED.error(
          "The fault lab's executor did not start. Check the settings given with --conf.");
    }
  }

  Configuration conf() {
    return conf;
  }

  ThreadGroup threads() {
    return group;
  }

  IoRunnable write(WriteRequest request) {
    return () -> TrialWrite.run(session, request);
  }

  @Override
  public void close() {
    session.close();
  }

  private void onEvent(Event event) {
    if (event.step() == Step.EXECUTOR_REGISTERED || event.step() == Step.EXECUTOR_LOST) {
      started.countDown();
    }
    if (event.call().actor().isDriver() && event.step().layer() == Step.Layer.CLUSTER) {
      FaultInterceptor.onEvent(event);
    }
  }

  IoRunnable recovery(Target target) {
    Actor recovery = new Actor(Evidence.RECOVERY + "-" + ++recoveries, "", null);
    return () -> seam.actAs(recovery, StoreCalls.action(target::recover));
  }
}
