package dev.writepath.driver.yarn;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.ExecutorHandle.Exit;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.job.Failures;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.lang.reflect.UndeclaredThrowableException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.api.protocolrecords.AllocateResponse;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;
import org.apache.hadoop.yarn.api.records.ContainerStatus;
import org.apache.hadoop.yarn.client.api.AMRMClient;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;
import org.apache.hadoop.yarn.client.api.NMTokenCache;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * Asks YARN for a container for each executor, and reports each container's end.
 *
 * <p>The state belongs to one thread, which also sends the heartbeats. Other threads post to it.
 */
final class ApplicationMaster {
  static final Setting<Duration> HEARTBEAT =
      Setting.duration("spark.yarn.scheduler.heartbeat.interval-ms", "3s", TimeUnit.MILLISECONDS);

  /**
   * YARN reports changes only in reply to a heartbeat, so send them often while one is expected.
   */
  private static final Duration EAGER_HEARTBEAT = Duration.ofMillis(100);

  private static final Duration LONGEST_FINISH = Duration.ofSeconds(30);

  private final Application application;
  private final ContainerTemplate template;
  private final Duration heartbeat;
  private final Duration killTimeout;
  private final AMRMClient<ContainerRequest> scheduler = AMRMClient.createAMRMClient();
  private final Containers containers;
  private final BlockingQueue<Runnable> posted = new LinkedBlockingQueue<>();
  private final Thread thread = new Thread(this::run, "yarn-application-master");
  private final Deque<ContainerHandle> waiting = new ArrayDeque<>();
  private final Map<ContainerId, ContainerHandle> placed = new HashMap<>();
  private @Nullable FinalStatus finalStatus;

  /** Why no more containers can be had, once that is so. */
  private @Nullable Exit fatalError;

  ApplicationMaster(
      Application application,
      ContainerTemplate template,
      Duration heartbeat,
      Duration killTimeout) {
    this.application = application;
    this.template = template;
    this.heartbeat = heartbeat;
    this.killTimeout = killTimeout;
    // The default is one cache for the JVM, in which two applications would swap their tokens.
    NMTokenCache tokens = new NMTokenCache();
    scheduler.setNMTokenCache(tokens);
    this.containers = new Containers(application, template, tokens);
  }

  void start() {
    thread.setDaemon(true);
    thread.start();
  }

  ExecutorHandle add(LaunchRequest request) {
    ContainerHandle executor = new ContainerHandle(request);
    posted.add(() -> ask(executor));
    return executor;
  }

  /** Ends the application and removes its staging folder, even if the caller is interrupted. */
  void finish(FinalStatus outcome) {
    posted.add(() -> finalStatus = outcome);
    Uninterruptibles.joinUninterruptibly(thread, LONGEST_FINISH);
    if (thread.isAlive()) {
      thread.interrupt();
      warnOfNoRelease("the resource manager does not answer");
    }
    containers.close();
    application.release();
  }

  private void run() {
    try {
      callYarn(this::register);
      while (finalStatus == null) {
        long pause = (expectsUpdate() ? EAGER_HEARTBEAT : heartbeat).toMillis();
        for (Runnable next = posted.poll(Math.max(1, pause), TimeUnit.MILLISECONDS);
            next != null;
            next = posted.poll()) {
          runPosted(next);
        }
        if (finalStatus == null) {
          callYarn(this::allocate);
        }
      }
      unregister(finalStatus);
    } catch (InterruptedException givenUp) {
      Thread.currentThread().interrupt();
    } finally {
      scheduler.stop();
    }
  }

  /** YARN's client may throw when a request is added. This thread must survive to unregister. */
  private void runPosted(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      failAll(new Exit("YARN refused the request for its container", Failures.describe(e)));
    }
  }

  private boolean expectsUpdate() {
    return !waiting.isEmpty() || placed.values().stream().anyMatch(executor -> executor.stopping);
  }

  private interface YarnCall {
    void run() throws IOException, YarnException;
  }

  /** YARN's client has retried what can be retried, so a failure here is final. */
  private void callYarn(YarnCall call) throws InterruptedException {
    if (fatalError != null) {
      return;
    }
    try {
      application.asMaster(
          () -> {
            call.run();
            return call;
          });
    } catch (WriteException e) {
      failAll(new Exit("its container does not fit the queue", e.getMessage()));
    } catch (IOException | RuntimeException | LinkageError e) {
      Throwable cause =
          e instanceof UndeclaredThrowableException ? requireNonNull(e.getCause()) : e;
      failAll(
          new Exit(
              "YARN no longer serves " + application.id(),
              application.finalReport().orElseGet(() -> Failures.describe(cause))));
    }
  }

  private void register() throws IOException, YarnException {
    scheduler.init(application.conf());
    scheduler.start();
    // A queue's largest container can be smaller than the cluster's.
    template.checkFits(
        scheduler
            .registerApplicationMaster(NetUtils.getLocalHostname(), -1, "")
            .getMaximumResourceCapability());
  }

  private void ask(ContainerHandle executor) {
    if (fatalError == null) {
      waiting.add(executor);
      scheduler.addContainerRequest(executor.containerRequest);
    } else {
      executor.exit.complete(fatalError);
    }
  }

  private void allocate() throws IOException, YarnException {
    AllocateResponse response = scheduler.allocate(0);
    response.getAllocatedContainers().forEach(this::place);
    for (ContainerStatus status : response.getCompletedContainersStatuses()) {
      ContainerHandle executor = placed.remove(status.getContainerId());
      if (executor != null) {
        executor.exit.complete(
            ContainerExits.describe(status, executor.container().getNodeId().getHost()));
      }
    }
  }

  private void place(Container container) {
    ContainerHandle executor = waiting.poll();
    if (executor == null) {
      scheduler.releaseAssignedContainer(container.getId());
      return;
    }
    scheduler.removeContainerRequest(executor.containerRequest);
    placed.put(container.getId(), executor);
    executor.container = container;
    executor.started = containers.start(container, executor.request, executor::decide);
    onFailure(
        executor.started,
        problem -> {
          release(executor);
          executor.exit.complete(
              new Exit(
                  "its container %s on %s was not started"
                      .formatted(container.getId(), container.getNodeId().getHost()),
                  problem));
        });
  }

  /**
   * Goes through the node manager, which reports the end once the process is gone. A released
   * container is reported as ended at once, while it may still be committing a task.
   */
  private void stop(ContainerHandle executor) {
    if (waiting.remove(executor)) {
      scheduler.removeContainerRequest(executor.containerRequest);
      executor.exit.complete(
          new Exit(
              "it got no container",
              "YARN had no room for its container. Ask for fewer or smaller executors, or wait longer."));
    } else if (!executor.stopping && !executor.exit.isDone()) {
      executor.stopping = true;
      if (executor.decide()) {
        release(executor);
        executor.exit.complete(new Exit("its jars were still being uploaded", ""));
        return;
      }
      onFailure(
          executor.started.thenCompose(started -> containers.stop(executor.container())),
          problem -> {
            release(executor);
            presumeEnded(executor, new Exit("its node does not answer", problem));
          });
    }
  }

  private void release(ContainerHandle executor) {
    placed.remove(executor.container().getId());
    scheduler.releaseAssignedContainer(executor.container().getId());
  }

  private void failAll(Exit why) {
    fatalError = why;
    waiting.forEach(executor -> executor.exit.complete(why));
    waiting.clear();
    for (ContainerHandle executor : List.copyOf(placed.values())) {
      stop(executor);
      presumeEnded(executor, why);
    }
    placed.clear();
  }

  /** YARN will not report this container's end, so assume it after the kill timeout. */
  private void presumeEnded(ContainerHandle executor, Exit how) {
    CompletableFuture<?> unused =
        executor.exit.completeOnTimeout(how, killTimeout.toNanos(), TimeUnit.NANOSECONDS);
  }

  private void onFailure(CompletableFuture<?> call, Consumer<String> handler) {
    CompletableFuture<?> unused =
        call.whenComplete(
            (result, error) -> {
              if (error != null) {
                String problem = Failures.describe(Throwables.getRootCause(error));
                posted.add(() -> handler.accept(problem));
              }
            });
  }

  private void unregister(FinalStatus outcome) throws InterruptedException {
    try {
      application.asMaster(
          () -> {
            scheduler.unregisterApplicationMaster(outcome.status(), outcome.diagnostics(), "");
            return outcome;
          });
    } catch (IOException | RuntimeException | LinkageError notAsMaster) {
      try {
        application.kill(
            "The driver ended with %s. %s".formatted(outcome.status(), outcome.diagnostics()));
      } catch (IOException | YarnException | RuntimeException e) {
        warnOfNoRelease(Failures.describe(e));
      }
    }
  }

  private void warnOfNoRelease(String why) {
    Application.warn(
        "Cannot end %s: %s. YARN will let it expire, or run: yarn application -kill %s"
            .formatted(application.id(), why, application.id()));
  }

  /** An executor, from the request for its container to that container's end. */
  private final class ContainerHandle implements ExecutorHandle {
    final LaunchRequest request;
    final ContainerRequest containerRequest = template.newRequest();
    final CompletableFuture<Exit> exit = new CompletableFuture<>();
    private final AtomicBoolean decided = new AtomicBoolean();
    @Nullable Container container;
    CompletableFuture<?> started = new CompletableFuture<>();
    boolean stopping;

    ContainerHandle(LaunchRequest request) {
      this.request = request;
    }

    /** Starting and stopping the container both call this. Only the first call returns true. */
    boolean decide() {
      return !decided.getAndSet(true);
    }

    Container container() {
      return requireNonNull(container);
    }

    @Override
    public void kill() {
      posted.add(() -> stop(this));
    }

    @Override
    public CompletableFuture<Exit> exit() {
      return exit;
    }
  }
}
