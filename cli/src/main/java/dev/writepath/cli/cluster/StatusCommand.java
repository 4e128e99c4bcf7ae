package dev.writepath.cli.cluster;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.proto.ClusterDescription;
import java.io.IOException;
import picocli.CommandLine.Command;

@Command(
    name = "status",
    description = "List a cluster's executors and its latest jobs, with the address of its page.",
    footer = "  writepath cluster status --json")
final class StatusCommand extends NamedClusterCommand {
  StatusCommand(Console console) {
    super(console);
  }

  @Override
  protected int execute() throws IOException {
    ClusterDescription cluster =
        ask(new ClusterFiles(name), (driver, request) -> driver.describe(request));
    console.out().println(json ? cluster.getJson() : cluster.getText());
    return ExitCode.DONE;
  }
}
