package dev.writepath.driver.cluster;

import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileUtil;

/** An executor process on this machine. What it prints goes to the driver's standard error. */
public final class LocalProcess implements ExecutorHandle {
  private static final int LINES_KEPT = 12;
  private static final int KILLED = 128 + 9;
  private static final String OUT_OF_MEMORY = "Terminating due to java.lang.OutOfMemoryError";

  private final Process process;
  private final Deque<String> lastLines = new ArrayDeque<>();
  private final CompletableFuture<Boolean> outputEnded = new CompletableFuture<>();
  private final CompletableFuture<Exit> exit;

  private LocalProcess(Process process, Path scratch) {
    this.process = process;
    this.exit =
        process
            .onExit()
            // A child of the executor can keep its output open.
            .thenCompose(ended -> outputEnded.completeOnTimeout(false, 1, TimeUnit.SECONDS))
            .thenApply(
                ended -> {
                  FileUtil.fullyDelete(scratch.toFile());
                  return describeExit();
                });
  }

  /** Starts the process, and removes {@code scratch} when it has ended. */
  static LocalProcess start(ProcessBuilder builder, String id, Path scratch) throws IOException {
    LocalProcess started;
    try {
      started = new LocalProcess(builder.start(), scratch);
    } catch (IOException e) {
      Files.delete(scratch);
      throw e;
    }
    Thread copier = new Thread(started::copyOutput, "executor-" + id + "-output");
    copier.setDaemon(true);
    copier.start();
    return started;
  }

  public long pid() {
    return process.pid();
  }

  @Override
  public void kill() {
    // Process.destroyForcibly would also close the output, before its last lines are read.
    process.toHandle().destroyForcibly();
  }

  @Override
  public CompletableFuture<Exit> exit() {
    return exit;
  }

  private void copyOutput() {
    try (BufferedReader output = process.inputReader()) {
      for (String line = output.readLine(); line != null; line = output.readLine()) {
        System.err.println(line);
        keep(line);
      }
    } catch (IOException e) {
      keep("(The rest could not be read: " + e + ")");
    } finally {
      outputEnded.complete(true);
    }
  }

  private synchronized void keep(String line) {
    if (lastLines.size() == LINES_KEPT) {
      lastLines.remove();
    }
    lastLines.add(line);
  }

  private synchronized Exit describeExit() {
    String output = String.join("\n", lastLines);
    int code = process.exitValue();
    if (output.contains(OUT_OF_MEMORY)) {
      return new Exit("it ran out of memory; raise --executor-memory or lower --cores", output);
    }
    return new Exit(
        code == KILLED ? "it was killed (exit code " + code + ")" : "it exited with code " + code,
        output);
  }
}
