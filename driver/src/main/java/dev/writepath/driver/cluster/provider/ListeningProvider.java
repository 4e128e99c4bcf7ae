package dev.writepath.driver.cluster.provider;

import com.google.protobuf.ByteString;
import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.JoinServer;
import dev.writepath.driver.cluster.server.DriverServer;
import dev.writepath.driver.scheduler.ExecutorPolicy;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Settings;
import dev.writepath.proto.Wire;
import io.grpc.Status;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Executors that somebody else starts, and that join a {@link JoinServer}. */
public final class ListeningProvider extends ExecutorProvider {
  /** Longer than for launched executors, because a person may have to start these. */
  private static final Settings DEFAULTS =
      Settings.of(Map.of(ExecutorPolicy.START_TIMEOUT.key(), "120s"));

  private final JoinServer server;
  private final boolean ownsServer;

  /**
   * @param server called last, so that bad settings leave no port open
   * @param ownsServer true to take every executor and close the server at the end. Otherwise the
   *     cluster takes only as many as {@code spec} says, and leaves them to the next cluster.
   */
  public ListeningProvider(ClusterSpec spec, Supplier<JoinServer> server, boolean ownsServer) {
    super(spec, DEFAULTS.with(spec.settings().asMap()), true);
    for (String jar : spec.settings().get(Settings.JARS)) {
      try (InputStream in = Files.newInputStream(Path.of(jar))) {
        welcome.addJars(ByteString.readFrom(in));
      } catch (IOException e) {
        throw Condition.PATH_NOT_FOUND.error(
            e,
            "Cannot read a jar to send to the executors: %s. Check --jars.",
            Failures.describe(e));
      }
    }
    this.server = server.get();
    this.ownsServer = ownsServer;
  }

  @Override
  public int maxJoined() {
    return ownsServer ? Integer.MAX_VALUE : policy().executors();
  }

  @Override
  public void open(DriverServer.Handler handler, Consumer<String> notes) {
    server.transport().attach(handler);
    int count = policy().executors();
    String timeout = ExecutorPolicy.text(policy().startTimeout());
    notes.accept(
        "Waiting up to %s for %d executor%s. With the same token, run: %s"
            .formatted(timeout, count, count == 1 ? "" : "s", server.joinCommand()));
  }

  @Override
  public ExecutorHandle start(String id) {
    throw new IllegalStateException("A driver that listens starts no executor.");
  }

  @Override
  public Optional<Status> detach(DriverServer.Handler handler) {
    server.transport().detach(handler);
    return Optional.of(ownsServer ? Status.OK : Wire.COME_BACK);
  }

  @Override
  public void close() {
    if (ownsServer) {
      server.close();
    }
  }
}
