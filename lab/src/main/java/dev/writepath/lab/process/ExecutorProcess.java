package dev.writepath.lab.process;

import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.driver.cluster.LocalProcess;
import dev.writepath.driver.cluster.LocalProcessLauncher;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** An executor that the lab can kill, or stop and later resume without its driver's knowledge. */
final class ExecutorProcess implements ExecutorHandle {
  private final LocalProcess process;
  private final PartitionProxy proxy;

  /** The exit that the driver sees. For a frozen executor it completes while the process lives. */
  private final CompletableFuture<Exit> exit = new CompletableFuture<>();

  private ExecutorProcess(LocalProcess process, PartitionProxy proxy) {
    this.process = process;
    this.proxy = proxy;
    CompletableFuture<?> unused =
        process
            .exit()
            .thenAccept(
                how -> {
                  proxy.close();
                  exit.complete(how);
                });
  }

  static ExecutorProcess launch(LaunchRequest request) throws IOException {
    PartitionProxy proxy = new PartitionProxy(request.driver());
    try {
      LaunchRequest proxied =
          new LaunchRequest(request.executorId(), proxy.address(), request.token(), request.spec());
      return new ExecutorProcess(new LocalProcessLauncher().launch(proxied), proxy);
    } catch (IOException | RuntimeException e) {
      proxy.close();
      throw e;
    }
  }

  /** A kill by the driver. It has no effect on an executor that is cut off from the driver. */
  @Override
  public void kill() {
    if (!proxy.isCut()) {
      process.kill();
    }
  }

  @Override
  public CompletableFuture<Exit> exit() {
    return exit;
  }

  /** Sends SIGKILL, and waits for the end. */
  void destroy() {
    process.kill();
    process.exit().join();
  }

  /**
   * Sends SIGSTOP, and has the driver give the executor up. The driver is told at once what it
   * would conclude from missing heartbeats, so that no schedule depends on a clock.
   */
  void freeze() throws IOException, InterruptedException {
    signal("STOP");
    proxy.cut();
    exit.complete(new Exit("it fell silent", ""));
  }

  /** Sends SIGCONT. The executor stays cut off, and runs on without knowing it. */
  void thaw() throws IOException, InterruptedException {
    signal("CONT");
  }

  private void signal(String name) throws IOException, InterruptedException {
    String command = "kill -s " + name + " " + process.pid();
    // Ctrl-C reaches the whole process group, and must not be mistaken for a refusal.
    Process shell = new ProcessBuilder("/bin/sh", "-c", "trap '' INT; " + command).start();
    if (shell.waitFor() != 0) {
      throw new IOException("The command '%s' failed.".formatted(command));
    }
  }
}
