package dev.writepath.driver.yarn;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.Endpoint;
import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.ExecutorLauncher;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.driver.scheduler.ExecutorPolicy;
import dev.writepath.job.Condition;
import dev.writepath.job.Secrets;
import dev.writepath.job.WriteException;
import java.time.Duration;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.jspecify.annotations.Nullable;

/**
 * Starts each executor in a container of one YARN application, which lives as long as this
 * launcher. Safe for any thread.
 */
public final class YarnLauncher implements ExecutorLauncher {
  private final Endpoint endpoint;
  private final ApplicationMaster master;
  private final Runnable afterClose;
  private boolean launched;
  private @Nullable WriteException failure;

  /**
   * Submits the application, and waits until YARN has accepted it.
   *
   * @param afterClose runs once {@code site} is no longer needed, unless this throws
   * @throws WriteException if YARN is not configured, cannot be reached, or refuses
   */
  public YarnLauncher(ClusterSpec spec, Configuration site, Runnable afterClose) {
    ResourceManager manager = new ResourceManager(site, spec.settings());
    ContainerTemplate template = new ContainerTemplate(spec);
    Duration killTimeout =
        ExecutorPolicy.from(spec.executors(), spec.cores(), spec.settings()).killTimeout();
    Duration heartbeat = spec.settings().get(ApplicationMaster.HEARTBEAT);
    this.endpoint = manager.endpointOfDriver();
    this.afterClose = afterClose;
    Application application = Application.submit(manager, template, spec.settings());
    try {
      this.master = new ApplicationMaster(application, template, heartbeat, killTimeout);
    } catch (RuntimeException e) {
      application.abandon(e);
      throw e;
    }
    master.start();
  }

  @Override
  public Endpoint endpoint() {
    return endpoint;
  }

  @Override
  public boolean sharesLocalFiles() {
    return false;
  }

  @Override
  public synchronized ExecutorHandle launch(LaunchRequest request) {
    launched = true;
    return master.add(request);
  }

  /** Keeps the first failure, except that any other failure replaces an interruption. */
  @Override
  public synchronized void onFailure(WriteException next) {
    if (failure == null || failure.condition() == Condition.INTERRUPTED) {
      failure = next;
    }
  }

  @Override
  public void close() {
    try {
      master.finish(finalStatus());
    } finally {
      afterClose.run();
    }
  }

  private synchronized FinalStatus finalStatus() {
    if (failure != null) {
      return new FinalStatus(
          failure.condition() == Condition.INTERRUPTED
              ? FinalApplicationStatus.KILLED
              : FinalApplicationStatus.FAILED,
          Secrets.redact("[%s] %s".formatted(failure.condition(), failure.getMessage())));
    }
    return launched
        ? new FinalStatus(FinalApplicationStatus.SUCCEEDED, "")
        : new FinalStatus(FinalApplicationStatus.FAILED, "The driver could not start.");
  }
}
