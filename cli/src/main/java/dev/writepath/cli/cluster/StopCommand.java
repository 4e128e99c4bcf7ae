package dev.writepath.cli.cluster;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Json;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.proto.ClusterDescription;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
    name = "stop",
    description =
        "Cancel a cluster's jobs, let commits that have begun finish, and end its processes.",
    footer = "  writepath cluster stop --name nightly")
final class StopCommand extends NamedClusterCommand {
  StopCommand(Console console) {
    super(console);
  }

  @Override
  protected int execute() throws IOException {
    ClusterFiles files = new ClusterFiles(name);
    try {
      ClusterDescription last = ask(files, (driver, request) -> driver.stop(request));
      files.awaitUnlocked();
      console.out().println(json ? last.getJson() : "Stopped the cluster %s.".formatted(name));
    } catch (WriteException e) {
      if (e.condition() != Condition.CLUSTER_NOT_RUNNING) {
        throw e;
      }
      // A cluster that is still starting has no address yet, and is refused here.
      try (Closeable unused = files.lock()) {
        files.withdraw();
      }
      print(
          Json.object("name", name, "executors", List.of(), "jobs", List.of()),
          "The cluster %s was not running.".formatted(name));
    }
    return ExitCode.DONE;
  }
}
