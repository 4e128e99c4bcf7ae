package dev.writepath.cli.cluster;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.Subcommand;
import dev.writepath.proto.ClusterDescription;
import dev.writepath.proto.ClusterRequest;
import dev.writepath.proto.StandingClusterGrpc;
import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.util.function.BiFunction;
import picocli.CommandLine.Option;

/** A command about the cluster of one name. */
abstract class NamedClusterCommand extends Subcommand {
  @Option(
      names = "--name",
      order = 1,
      paramLabel = "NAME",
      description = "The cluster's name. Default: default.")
  String name = "default";

  NamedClusterCommand(Console console) {
    super(console);
  }

  /** Makes one call, and takes a driver that does not answer for one that has died. */
  static ClusterDescription ask(
      ClusterFiles files,
      BiFunction<
              StandingClusterGrpc.StandingClusterBlockingStub, ClusterRequest, ClusterDescription>
          call)
      throws IOException {
    ClusterFiles.Address address = files.requireRunning();
    try (ClusterClient client = new ClusterClient(address)) {
      return call.apply(
          StandingClusterGrpc.newBlockingStub(client.channel()),
          ClusterRequest.getDefaultInstance());
    } catch (StatusRuntimeException e) {
      throw files.stale(address);
    }
  }
}
