package dev.writepath.driver.cluster.dispatch;

import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.TaskAttempt;
import java.time.Duration;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * The handle of an executor that joined by itself. The driver can neither kill it nor see it exit,
 * so this tracks its attempts and grants to know how long it may still write after its stream is
 * closed. Belongs to the event loop.
 */
final class JoinedExecutor implements ExecutorHandle {
  /** Time for attempts to abort, and for a store call in flight to complete. */
  private static final long GRACE_NANOS = TimeUnit.SECONDS.toNanos(3);

  private final CompletableFuture<Exit> exit = new CompletableFuture<>();
  private final Set<TaskAttempt> running = new HashSet<>();
  private final Set<TaskAttempt> granted = new HashSet<>();
  private final long leaseNanos;
  private long lastHeard = System.nanoTime();
  private boolean disconnected;

  JoinedExecutor(Duration lease) {
    this.leaseNanos = lease.toNanos();
  }

  void sent(DriverMessage.Builder message) {
    if (message.hasLaunchTask()) {
      running.add(message.getLaunchTask().getAttempt());
    } else if (message.getCommitDecision().getGranted()) {
      granted.add(message.getCommitDecision().getAttempt());
    }
  }

  void received(ExecutorMessage message) {
    lastHeard = System.nanoTime();
    if (message.hasSuccess()) {
      ended(message.getSuccess().getProgress().getAttempt());
    } else if (message.hasFailure()) {
      ended(message.getFailure().getAttempt());
    } else if (message.getGoodbye().getIdle()) {
      running.clear();
      granted.clear();
    }
  }

  void disconnected() {
    disconnected = true;
  }

  @Override
  public void kill() {
    Exit how = new Exit("its connection ended", "");
    CompletableFuture<Exit> unused =
        exit.completeOnTimeout(how, nanosUntilFenced(), TimeUnit.NANOSECONDS);
  }

  @Override
  public CompletableFuture<Exit> exit() {
    return exit;
  }

  /**
   * An executor may keep running after its connection breaks, and may not have noticed. Without a
   * commit grant it can publish nothing. With one, it may commit until its lease ends.
   */
  long nanosUntilFenced() {
    if (!granted.isEmpty()) {
      return Math.max(0, lastHeard + leaseNanos - System.nanoTime()) + GRACE_NANOS;
    }
    return running.isEmpty() || disconnected ? 0 : GRACE_NANOS;
  }

  private void ended(TaskAttempt attempt) {
    running.remove(attempt);
    granted.remove(attempt);
  }
}
