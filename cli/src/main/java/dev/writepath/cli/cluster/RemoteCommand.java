package dev.writepath.cli.cluster;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Shutdown;
import dev.writepath.cli.console.Subcommand;
import dev.writepath.cli.flag.ClusterFlag;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.JobStage;
import dev.writepath.job.Secrets;
import dev.writepath.job.WriteException;
import dev.writepath.proto.BlockingStream;
import dev.writepath.proto.ClientMessage;
import dev.writepath.proto.CommandMessage;
import dev.writepath.proto.Invocation;
import dev.writepath.proto.StandingClusterGrpc;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TimeZone;
import java.util.function.Supplier;

/** Has a standing cluster's driver run a command, and prints what it prints. */
public final class RemoteCommand {
  private static final Set<String> COMMANDS =
      Set.of("write", "stream", "transaction", "compact", "bench");

  private final Console console;
  private final List<String> arguments;
  private final Supplier<Subcommand> local;
  private volatile boolean isAccepted;
  private volatile JobStage stage = JobStage.WRITING;

  /**
   * @param local the same command in this process, which only words errors
   */
  public RemoteCommand(Console console, List<String> arguments, Supplier<Subcommand> local) {
    this.console = console;
    this.arguments = arguments;
    this.local = local;
  }

  /** The cluster that a command line names. Parsing it would take a third of the client's time. */
  public static Optional<String> clusterOf(List<String> arguments) {
    if (arguments.isEmpty() || !COMMANDS.contains(arguments.get(0))) {
      return Optional.empty();
    }
    List<String> flags =
        arguments.contains("--") ? arguments.subList(0, arguments.indexOf("--")) : arguments;
    String name = null;
    for (int i = 1; i < flags.size(); i++) {
      if (flags.get(i).equals(ClusterFlag.NAME)
          && i + 1 < flags.size()
          && !flags.get(i + 1).startsWith("--")) {
        name = flags.get(i + 1);
      } else if (flags.get(i).startsWith(ClusterFlag.NAME + "=")) {
        name = flags.get(i).substring(ClusterFlag.NAME.length() + 1);
      }
    }
    return flags.contains("--help") || flags.contains("-h")
        ? Optional.empty()
        : Optional.ofNullable(name);
  }

  /** Returns the exit code. */
  public int runOn(String cluster) {
    try {
      ClusterFiles files = new ClusterFiles(cluster);
      ClusterFiles.Address address = files.requireRunning();
      Condition.CLUSTER_OF_ANOTHER_BUILD.throwIf(
          !address.build().equals(Build.id()),
          "The cluster %s runs another build of writepath. Nothing was changed. Use the writepath that started it, or stop it and start it again.",
          cluster);
      try (ClusterClient client = new ClusterClient(address)) {
        return run(client);
      } catch (EOFException e) {
        throw isAccepted
            ? cutShort(
                Condition.DRIVER_LOST, "The driver of the cluster %s has died.".formatted(cluster))
            : files.stale(address);
      }
    } catch (IOException e) {
      return report(
          Failures.explain("Cannot find the cluster " + cluster, e, Condition.CLUSTER_NOT_RUNNING));
    } catch (WriteException e) {
      return report(e);
    }
  }

  private int run(ClusterClient client) throws EOFException {
    BlockingStream<CommandMessage, ClientMessage> stream =
        new BlockingStream<>(StandingClusterGrpc.newStub(client.channel())::run);
    stream.send(ClientMessage.newBuilder().setInvocation(invocation()).build());
    console.onInterruptQuietly(
        () -> stream.send(ClientMessage.newBuilder().setCancel(true).build()), this::overdue);
    while (true) {
      CommandMessage message = stream.receive();
      isAccepted = true;
      switch (message.getKindCase()) {
        case OUT -> console.out().append(message.getOut().toStringUtf8()).flush();
        case ERR -> console.err().append(message.getErr().toStringUtf8()).flush();
        case COMMIT_IS_NEXT -> {
          stage = JobStage.COMMITTING;
          stream.send(ClientMessage.newBuilder().setMayCommit(true).build());
        }
        case EXIT_CODE -> {
          return console.isOutputBroken()
              ? local.get().checkOutput(message.getExitCode())
              : message.getExitCode();
        }
        case KIND_NOT_SET -> {}
      }
    }
  }

  private Invocation invocation() {
    return Invocation.newBuilder()
        .addAllArguments(arguments)
        .setWorkingFolder(System.getProperty("user.dir"))
        .setTimeZone(TimeZone.getDefault().getID())
        .setUmask(System.getProperty(HostedCommand.UMASK, ""))
        .setTerminal(console.isTerminal())
        .setElapsedNanos(console.elapsed().toNanos())
        .build();
  }

  private Shutdown.Overdue overdue() {
    WriteException error =
        cutShort(Condition.INTERRUPTED, "The command was interrupted, and did not stop in time.");
    return new Shutdown.Overdue(Shutdown.LIMIT, ExitCode.of(error), () -> report(error));
  }

  private WriteException cutShort(Condition condition, String cause) {
    return local.get().cutShort(stage, condition, cause);
  }

  private int report(WriteException error) {
    Secrets.rememberArguments(arguments);
    return local.get().report(error, arguments.contains("--json"));
  }
}
