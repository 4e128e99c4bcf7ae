package dev.writepath.lab.process;

import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.ExecutorLauncher;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.environment.UserJars;
import dev.writepath.executor.Executor;
import dev.writepath.executor.task.WriteTasks;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;

/** Runs executors as threads of this JVM. They still reach their driver over gRPC. */
public final class ExecutorThreads implements ExecutorLauncher {
  private final ThreadGroup group;

  public ExecutorThreads(ThreadGroup group) {
    this.group = group;
  }

  @Override
  public ExecutorHandle launch(LaunchRequest request) {
    CompletableFuture<ExecutorHandle.Exit> exit = new CompletableFuture<>();
    Thread thread = new Thread(group, () -> serve(request, exit), group.getName() + "-executor");
    thread.setDaemon(true);
    thread.start();
    return new ExecutorHandle() {
      @Override
      public void kill() {
        thread.interrupt();
      }

      @Override
      public CompletableFuture<Exit> exit() {
        return exit;
      }
    };
  }

  private static void serve(LaunchRequest request, CompletableFuture<ExecutorHandle.Exit> exit) {
    Path scratch = Path.of(System.getProperty("java.io.tmpdir"), "writepath-" + UUID.randomUUID());
    try (URLClassLoader loader = UserJars.loader(request.spec().settings())) {
      Thread.currentThread().setContextClassLoader(loader);
      new Executor(
              request.executorId(), request.driver(), request.token(), scratch, WriteTasks::prepare)
          .run();
      exit.complete(new ExecutorHandle.Exit("it ended", ""));
    } catch (Throwable e) {
      exit.completeExceptionally(e);
    }
  }
}
