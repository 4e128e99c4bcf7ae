package dev.writepath.executor;

import dev.writepath.event.Seam;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.Fingerprint;
import dev.writepath.proto.Goodbye;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.Probe;
import dev.writepath.proto.ProbeAnswer;
import dev.writepath.proto.Ready;
import dev.writepath.proto.Welcome;
import java.nio.file.Path;
import java.util.Map;
import java.util.TimeZone;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.Function;

/** An executor's work for one driver, from its welcome to the end of the stream. */
final class ExecutorSession {
  /** How often to check on killed attempts while no message arrives. */
  static final long POLL_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

  private static final long GOODBYE_NANOS = TimeUnit.SECONDS.toNanos(2);

  private final DriverConnection connection;
  private final long heartbeatNanos;
  private final Lease lease;
  private final Slots slots;
  private final Consumer<JobSpec> onJob;

  /** {@code onJob} hears of each stage of a job, before its first task here. */
  ExecutorSession(
      String id,
      DriverConnection connection,
      Welcome welcome,
      Path scratch,
      TaskRunnerFactory runners,
      Consumer<JobSpec> onJob) {
    this.onJob = onJob;
    welcome.getPropertiesMap().forEach(ExecutorSession::setProperty);

    this.connection = connection;
    this.heartbeatNanos = welcome.getHeartbeatNanos();
    this.lease = new Lease(welcome.getLeaseNanos());
    Settings own = Settings.of(welcome.getSettingsMap());
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    Seam shared = seam(own, loader);
    // Sessions that share this executor may each observe their jobs in another way.
    Function<Settings, Seam> seams = job -> Seam.areAlike(job, own) ? shared : seam(job, loader);
    this.slots = new Slots(id, welcome.getSlots(), seams, connection, scratch, runners);
  }

  /**
   * Works until the stream ends or {@code leaving} is true, and then kills the attempts that run.
   *
   * @throws WriteException if the lease ran out
   */
  void work(BooleanSupplier leaving) throws InterruptedException {
    connection.send(ExecutorMessage.newBuilder().setReady(Ready.getDefaultInstance()));
    boolean idle;
    try {
      receiveLoop(leaving);
    } finally {
      idle = slots.shutDown();
    }
    connection.send(ExecutorMessage.newBuilder().setGoodbye(Goodbye.newBuilder().setIdle(idle)));
    connection.awaitEnd(GOODBYE_NANOS);
  }

  private Seam seam(Settings settings, ClassLoader loader) {
    Seam seam = Seam.create(settings, loader, connection::report);
    return lease.isLimited() ? seam.around(lease) : seam;
  }

  private void receiveLoop(BooleanSupplier leaving) throws InterruptedException {
    long nextHeartbeat = System.nanoTime() + (lease.isLimited() ? 0 : heartbeatNanos);
    while (connection.whyEnded() == null && !leaving.getAsBoolean()) {
      if (!lease.holds()) {
        throw Condition.EXECUTOR_LOST.error(
            "This executor has stopped, because it was out of touch with its driver for spark.network.timeout. Its tasks go to others.");
      }
      DriverMessage message =
          connection.receive(Math.min(POLL_NANOS, nextHeartbeat - System.nanoTime()));
      if (message != null) {
        handle(message);
      }
      slots.interruptOverdue();
      if (System.nanoTime() - nextHeartbeat >= 0) {
        // Any message shows that the executor is alive, but only a heartbeat renews a lease.
        if (lease.isLimited() || !connection.isBehind()) {
          connection.send(ExecutorMessage.newBuilder().setHeartbeat(slots.heartbeat()));
        }
        nextHeartbeat = System.nanoTime() + heartbeatNanos;
      }
    }
  }

  private void handle(DriverMessage message) {
    switch (message.getKindCase()) {
      case OPEN_JOB -> {
        slots.openJob(message.getOpenJob().getStage(), message.getOpenJob().getJob());
        onJob.accept(message.getOpenJob().getJob());
      }
      case LAUNCH_TASK -> slots.launch(message.getLaunchTask());
      case COMMIT_DECISION -> slots.decide(message.getCommitDecision());
      case KILL_TASK -> slots.kill(message.getKillTask());
      case CLOSE_JOB -> slots.closeJob(message.getCloseJob());
      case HEARD -> lease.renew(message.getHeard());
      case PROBE -> {
        // A slow disk must not hold up the heartbeats.
        Thread thread = new Thread(() -> answer(message.getProbe()), "executor-probe");
        thread.setDaemon(true);
        thread.start();
      }
      case WELCOME, KIND_NOT_SET ->
          throw new IllegalStateException("The driver sent " + message.getKindCase());
    }
  }

  private void answer(Probe probe) {
    String differing =
        probe.getFingerprintsMap().entrySet().stream()
            .filter(path -> !Fingerprint.of(path.getKey()).equals(path.getValue()))
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse("");
    connection.send(
        ExecutorMessage.newBuilder()
            .setProbeAnswer(ProbeAnswer.newBuilder().setId(probe.getId()).setDiffering(differing)));
  }

  private static void setProperty(String property, String value) {
    System.setProperty(property, value);
    if (property.equals("user.timezone")) {
      TimeZone.setDefault(TimeZone.getTimeZone(value));
    }
  }
}
