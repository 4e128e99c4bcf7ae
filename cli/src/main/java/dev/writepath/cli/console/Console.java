package dev.writepath.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A command's streams, its clock, and its answer to Ctrl-C. */
public final class Console {
  private final long started;
  private final @Nullable Host host;
  private final CompletableFuture<Integer> exitCode = new CompletableFuture<>();
  private final OutputStream bytesOut;
  private final PrintWriter out;
  private final PrintWriter err;
  private final boolean terminal;
  private volatile @Nullable IOException outputFailure;

  public Console(OutputStream out, OutputStream err, boolean terminal) {
    this(out, err, terminal, Duration.ZERO, null);
  }

  private Console(
      OutputStream out, OutputStream err, boolean terminal, Duration elapsed, @Nullable Host host) {
    this.started = System.nanoTime() - elapsed.toNanos();
    this.host = host;
    this.bytesOut = new WatchedOutput(out);
    this.out = new PrintWriter(bytesOut, true, UTF_8);
    this.err = new PrintWriter(err, true, UTF_8);
    this.terminal = terminal;
  }

  /** Keeps standard output for results: what a library or a committer prints goes with the logs. */
  @SuppressWarnings("SystemOut")
  public static Console takeOverStandardStreams() {
    System.setErr(new PrintStream(new RedactedOutput(System.err), false, UTF_8));
    System.setOut(System.err);
    // Java cannot tell whether standard error is a terminal, so the launcher says.
    return new Console(
        new FileOutputStream(FileDescriptor.out),
        System.err,
        Boolean.getBoolean("writepath.terminal"));
  }

  /**
   * The console of a command that {@code host} runs for a client.
   *
   * @param elapsed how long that client has been running
   */
  public static Console hosted(
      Host host, OutputStream out, OutputStream err, boolean terminal, Duration elapsed) {
    return new Console(out, new RedactedOutput(err), terminal, elapsed, host);
  }

  /** Present if a standing cluster's driver runs the command. */
  public Optional<Host> host() {
    return Optional.ofNullable(host);
  }

  /** The local file that the user means by {@code path}. */
  public Path resolve(Path path) {
    return host == null ? path : host.workingFolder().resolve(path);
  }

  /** For results. */
  public PrintWriter out() {
    return out;
  }

  /** For results too many to print a line at a time. Unbuffered. */
  public OutputStream bytesOut() {
    return bytesOut;
  }

  /** Whether a write to standard output has failed, for any reason. */
  public boolean isOutputBroken() {
    return outputFailure != null;
  }

  /** Why results were lost, unless their reader left, as {@code head} does once it has enough. */
  Optional<IOException> lostOutput() {
    out.flush();
    return Optional.ofNullable(outputFailure).filter(e -> !"Broken pipe".equals(e.getMessage()));
  }

  /** For progress, warnings and errors. */
  public PrintWriter err() {
    return err;
  }

  public boolean isTerminal() {
    return terminal;
  }

  /** On a terminal, puts {@code phrase} in place of the last one. An empty one clears the line. */
  public void status(String phrase) {
    if (terminal) {
      err.append(Progress.ERASE_LINE).append(phrase).flush();
    }
  }

  public Duration elapsed() {
    return Duration.ofNanos(System.nanoTime() - started);
  }

  /**
   * Has Ctrl-C or SIGTERM call {@code cancel} and then wait for the command, which cleans up,
   * prints its result and picks the exit code: a commit that got through is no interruption.
   */
  public void onInterrupt(Runnable cancel) {
    onInterrupt(
        cancel,
        () ->
            new Shutdown.Overdue(
                Shutdown.LIMIT,
                ExitCode.INTERRUPTED,
                () ->
                    err.println(
                        "error: [INTERRUPTED] Gave up waiting for the command to clean up.")));
  }

  /**
   * As {@link #onInterrupt(Runnable)}, with {@code overdue} to say what to do if the command hangs.
   */
  public void onInterrupt(Runnable cancel, Supplier<Shutdown.Overdue> overdue) {
    Runnable stop =
        () -> {
          cancel.run();
          err.println((terminal ? Progress.ERASE_LINE : "") + "Interrupted. Stopping safely.");
        };
    if (host != null) {
      host.onInterrupt(stop);
      return;
    }
    onInterruptQuietly(stop, overdue);
  }

  /** As {@link #onInterrupt(Runnable, Supplier)}, for a client whose driver does the talking. */
  public void onInterruptQuietly(Runnable stop, Supplier<Shutdown.Overdue> overdue) {
    Runnable hook =
        () -> {
          if (!exitCode.isDone()) {
            Runtime.getRuntime().halt(Shutdown.await(stop, exitCode, overdue));
          }
        };
    try {
      Runtime.getRuntime().addShutdownHook(new Thread(hook, "interrupt"));
    } catch (IllegalStateException alreadyInterrupted) {
      // The JVM is already exiting and will not wait, so cancel before anything begins.
      stop.run();
    }
  }

  public void finished(int code) {
    out.flush();
    err.flush();
    exitCode.complete(code);
  }

  /** Remembers a failure, which a {@link PrintWriter} would swallow. */
  private final class WatchedOutput extends FilterOutputStream {
    WatchedOutput(OutputStream target) {
      super(target);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
      try {
        this.out.write(bytes, from, length);
      } catch (IOException e) {
        outputFailure = e;
        throw e;
      }
    }

    @Override
    public void write(int value) throws IOException {
      write(new byte[] {(byte) value}, 0, 1);
    }
  }
}
