package dev.writepath.cli.executor;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Json;
import dev.writepath.cli.console.Subcommand;
import dev.writepath.cli.flag.Address;
import dev.writepath.cli.flag.ExecutorFlags;
import dev.writepath.cli.flag.FlagValues;
import dev.writepath.cli.flag.TokenFlag;
import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.JvmOptions;
import dev.writepath.environment.Environment;
import dev.writepath.environment.UserJars;
import dev.writepath.executor.JoiningExecutor;
import dev.writepath.executor.Trust;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "executor",
    description = "Join a driver that was started with --listen, and run its tasks.",
    footer = {
      "  writepath executor --driver localhost:7077",
      "  writepath executor --driver etl1:7077 --token-file token --tls-ca driver.pem --cores 8",
      "",
      "Exits with 0 when the driver has finished, whatever became of its job."
    })
public final class ExecutorCommand extends Subcommand {
  @Option(
      names = "--driver",
      order = 1,
      required = true,
      paramLabel = "HOST:PORT",
      description = "Where the driver listens.")
  String driver = "";

  @Option(
      names = "--cores",
      order = 2,
      paramLabel = "N",
      description = "Tasks to run at once. Default: the machine's cores.")
  int cores = Runtime.getRuntime().availableProcessors();

  @Option(
      names = "--executor-memory",
      order = 3,
      paramLabel = "SIZE",
      description = "The heap, such as 512m or 2g.")
  @Nullable String memory;

  @Option(
      names = "--jars",
      order = 4,
      split = ",",
      paramLabel = "JAR",
      description = "Jars besides the driver's, which it sends.")
  List<Path> jars = List.of();

  @Option(
      names = "--wait",
      order = 5,
      paramLabel = "TIME",
      description = "How long to wait for the driver to come up. Default: 120s.")
  String patience = "120s";

  @Mixin TokenFlag token = new TokenFlag();

  @Option(
      names = "--tls-ca",
      order = 62,
      paramLabel = "PEM",
      description = "The driver's certificate, or its CA's. Required off loopback.")
  @Nullable Path trusted;

  public ExecutorCommand(Console console) {
    super(console);
  }

  @Override
  protected int execute() throws IOException {
    Address address = Address.parse("--driver", driver, 1);
    Trust trust = trusted == null ? Trust.LOOPBACK : Trust.ofFile(trusted);
    JoiningExecutor executor =
        new JoiningExecutor(
            new JoiningExecutor.Spec(
                address.host(),
                address.port(),
                trust,
                size(Settings.NONE).cores(),
                FlagValues.duration("--wait", patience)),
            token.read(),
            console.err()::println);
    console.onInterrupt(executor::leave);
    try (Environment environment = new Environment(UserJars.add(Settings.NONE, jars))) {
      boolean finished = environment.withUserJars(() -> run(executor));
      print(
          Json.object("status", finished ? "finished" : "left"),
          finished ? "The driver has finished." : "Left the driver.");
      return finished ? ExitCode.DONE : ExitCode.INTERRUPTED;
    }
  }

  @Override
  protected int exitCodeFor(WriteException error) {
    return error.condition() == Condition.EXECUTOR_LOST
        ? ExitCode.FAILED
        : super.exitCodeFor(error);
  }

  /** The JVM options that these flags call for, followed by the user's own. */
  List<String> jvmOptions(String usersOwn) {
    return JvmOptions.portable(
        size(Settings.of(Map.of(Settings.EXECUTOR_JAVA_OPTIONS.key(), usersOwn))));
  }

  private ClusterSpec size(Settings settings) {
    return new ClusterSpec(
        1,
        cores,
        memory == null ? OptionalLong.empty() : OptionalLong.of(ExecutorFlags.bytes(memory)),
        settings);
  }

  private static boolean run(JoiningExecutor executor) throws IOException {
    try {
      return executor.run();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return false;
    }
  }
}
