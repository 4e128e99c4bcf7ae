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

  /** News comes only in answer to a heartbeat, so they are frequent while some is expected. */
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
  private final Deque<Member> waiting = new ArrayDeque<>();
  private final Map<ContainerId, Member> placed = new HashMap<>();
  private @Nullable FinalStatus verdict;

  /** Why no more containers can be had, once that is so. */
  private @Nullable Exit breakdown;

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
    Member member = new Member(request);
    posted.add(() -> ask(member));
    return member;
  }

  /** Ends the application and removes its staging folder, even if the caller is interrupted. */
  void finish(FinalStatus outcome) {
    posted.add(() -> verdict = outcome);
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
      talk(this::register);
      while (verdict == null) {
        long pause = (expectsNews() ? EAGER_HEARTBEAT : heartbeat).toMillis();
        for (Runnable next = posted.poll(Math.max(1, pause), TimeUnit.MILLISECONDS);
            next != null;
            next = posted.poll()) {
          runPosted(next);
        }
        if (verdict == null) {
          talk(this::allocate);
        }
      }
      unregister(verdict);
    } catch (InterruptedException givenUp) {
      Thread.currentThread().interrupt();
    } finally {
      scheduler.stop();
    }
  }

  /** YARN's client checks a request when it is added, and the application must outlive that. */
  private void runPosted(Runnable work) {
    try {
      work.run();
    } catch (RuntimeException e) {
      breakDown(new Exit("YARN refused the request for its container", Failures.describe(e)));
    }
  }

  private boolean expectsNews() {
    return !waiting.isEmpty() || placed.values().stream().anyMatch(member -> member.stopping);
  }

  private interface Exchange {
    void run() throws IOException, YarnException;
  }

  /** YARN's client has retried what can be retried, so a failure here is the last. */
  private void talk(Exchange exchange) throws InterruptedException {
    if (breakdown != null) {
      return;
    }
    try {
      application.asMaster(
          () -> {
            exchange.run();
            return exchange;
          });
    } catch (WriteException e) {
      breakDown(new Exit("its container does not fit the queue", e.getMessage()));
    } catch (IOException | RuntimeException | LinkageError e) {
      Throwable cause =
          e instanceof UndeclaredThrowableException ? requireNonNull(e.getCause()) : e;
      breakDown(
          new Exit(
              "YARN no longer serves " + application.id(),
              application.obituary().orElseGet(() -> Failures.describe(cause))));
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

  private void ask(Member member) {
    if (breakdown == null) {
      waiting.add(member);
      scheduler.addContainerRequest(member.wish);
    } else {
      member.exit.complete(breakdown);
    }
  }

  private void allocate() throws IOException, YarnException {
    AllocateResponse news = scheduler.allocate(0);
    news.getAllocatedContainers().forEach(this::place);
    for (ContainerStatus status : news.getCompletedContainersStatuses()) {
      Member member = placed.remove(status.getContainerId());
      if (member != null) {
        member.exit.complete(
            ContainerExits.describe(status, member.container().getNodeId().getHost()));
      }
    }
  }

  private void place(Container container) {
    Member member = waiting.poll();
    if (member == null) {
      scheduler.releaseAssignedContainer(container.getId());
      return;
    }
    scheduler.removeContainerRequest(member.wish);
    placed.put(container.getId(), member);
    member.container = container;
    member.started = containers.start(container, member.request, member::decide);
    onFailure(
        member.started,
        problem -> {
          takeBack(member);
          member.exit.complete(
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
  private void stop(Member member) {
    if (waiting.remove(member)) {
      scheduler.removeContainerRequest(member.wish);
      member.exit.complete(
          new Exit(
              "it got no container",
              "YARN had no room for its container. Ask for fewer or smaller executors, or wait longer."));
    } else if (!member.stopping && !member.exit.isDone()) {
      member.stopping = true;
      if (member.decide()) {
        takeBack(member);
        member.exit.complete(new Exit("its jars were still being uploaded", ""));
        return;
      }
      onFailure(
          member.started.thenCompose(started -> containers.stop(member.container())),
          problem -> {
            takeBack(member);
            presumeEnded(member, new Exit("its node does not answer", problem));
          });
    }
  }

  private void takeBack(Member member) {
    placed.remove(member.container().getId());
    scheduler.releaseAssignedContainer(member.container().getId());
  }

  private void breakDown(Exit why) {
    breakdown = why;
    waiting.forEach(member -> member.exit.complete(why));
    waiting.clear();
    for (Member member : List.copyOf(placed.values())) {
      stop(member);
      presumeEnded(member, why);
    }
    placed.clear();
  }

  /** Nobody will report this end, so it gets as long as any killed executor. */
  private void presumeEnded(Member member, Exit how) {
    CompletableFuture<?> unused =
        member.exit.completeOnTimeout(how, killTimeout.toNanos(), TimeUnit.NANOSECONDS);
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

  /** An executor, from the wish for its container to that container's end. */
  private final class Member implements ExecutorHandle {
    final LaunchRequest request;
    final ContainerRequest wish = template.newRequest();
    final CompletableFuture<Exit> exit = new CompletableFuture<>();
    private final AtomicBoolean decided = new AtomicBoolean();
    @Nullable Container container;
    CompletableFuture<?> started = new CompletableFuture<>();
    boolean stopping;

    Member(LaunchRequest request) {
      this.request = request;
    }

    /** True for whichever comes first, the start of the container or the wish to stop it. */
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
