package dev.writepath.cli.flag;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.Host;
import dev.writepath.driver.WriteSession;
import dev.writepath.event.Seam;
import dev.writepath.job.Setting;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flags that say how large each executor is, and where it starts. */
public final class ExecutorFlags {
  @Option(
      names = "--cores",
      order = 51,
      paramLabel = "N",
      description = "Tasks that each executor runs at once. Default: the machine's, shared out.")
  @Nullable Integer cores;

  @Option(
      names = "--executor-memory",
      order = 52,
      paramLabel = "SIZE",
      description = "Heap of each executor, such as 512m or 2g.")
  @Nullable String memory;

  @Option(
      names = "--master",
      order = 53,
      paramLabel = "local|yarn",
      description = "Where to start the executors. Default: local.")
  String master = "local";

  public WriteSession.Builder toBuilder(Console console) {
    // A command shows progress and warnings, but no steps.
    WriteSession.Builder session =
        console
            .host()
            .map(Host::newSession)
            .orElseGet(() -> WriteSession.builder().conf(Seam.STEP_EVENTS.key(), "false"))
            .master(master);
    if (cores != null) {
      session.cores(cores);
    }
    if (memory != null) {
      session.executorMemory(bytes(memory));
    }
    return session;
  }

  public static long bytes(String size) {
    // As in Spark, a bare number of executor memory counts mebibytes.
    return FlagValues.parse(
        "--executor-memory",
        size,
        text -> Setting.parseBytes(text.matches("\\d+") ? text + "m" : text));
  }
}
