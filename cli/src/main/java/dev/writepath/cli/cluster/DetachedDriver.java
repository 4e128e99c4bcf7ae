package dev.writepath.cli.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/**
 * Starts {@code cluster start --foreground} in a process that outlives this one and its terminal.
 *
 * <p>The driver reads its arguments from standard input, since any user can read a command line. It
 * prints its result once it is ready, and closes its standard output. Its standard error is the
 * cluster's log, which is shown here until then.
 */
public final class DetachedDriver {
  /** The only argument of the driver's process. */
  public static final String ARGUMENT = "--detached-driver";

  private static final String DETACH =
      "trap '' INT HUP; command -v setsid >/dev/null && exec setsid \"$@\"; exec \"$@\"";
  private static final String IS_DETACHED = "dev.writepath.detached";
  private static final long POLL_MILLIS = 20;

  private final Console console;
  private final ClusterFiles files;

  DetachedDriver(Console console, ClusterFiles files) {
    this.console = console;
    this.files = files;
  }

  /** In the driver's process: the arguments that it was sent. */
  public static String[] readArguments() {
    try {
      return new String(System.in.readAllBytes(), UTF_8).split("\0", -1);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** In the driver's process: lets the command that started it return. */
  static void announceReady(Console console) {
    if (Boolean.getBoolean(IS_DETACHED)) {
      console.out().close();
    }
  }

  /** Returns the exit code, once the driver is ready or has failed. */
  int start(List<String> arguments) throws IOException {
    Path log = files.log();
    Process driver = new ProcessBuilder(command()).redirectError(log.toFile()).start();
    console.onInterrupt(driver::destroy);
    List<String> own = new ArrayList<>(arguments);
    own.add(own.indexOf("start") + 1, "--foreground");
    try (OutputStream in = driver.getOutputStream()) {
      in.write(String.join("\0", own).getBytes(UTF_8));
    }
    FutureTask<byte[]> result = new FutureTask<>(driver.getInputStream()::readAllBytes);
    new Thread(result, "driver-output").start();
    try (Reader logged = new InputStreamReader(Files.newInputStream(log), UTF_8)) {
      while (!result.isDone()) {
        Thread.sleep(POLL_MILLIS);
        logged.transferTo(console.err());
        console.err().flush();
      }
      boolean isReady = files.read().filter(address -> address.pid() == driver.pid()).isPresent();
      int code = isReady ? ExitCode.DONE : driver.waitFor();
      logged.transferTo(console.err());
      console.bytesOut().write(result.get());
      return code;
    } catch (InterruptedException | ExecutionException e) {
      driver.destroy();
      throw new IOException(e);
    }
  }

  /** This JVM again, with its options. */
  private static List<String> command() {
    List<String> command = new ArrayList<>(List.of("/bin/sh", "-c", DETACH, "sh"));
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
    command.addAll(List.of("-Dwritepath.terminal=false", "-D" + IS_DETACHED + "=true"));
    command.addAll(
        List.of("-cp", System.getProperty("java.class.path"), "dev.writepath.cli.Main", ARGUMENT));
    return command;
  }
}
