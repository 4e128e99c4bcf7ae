package dev.writepath.driver.cluster.provider;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.server.DriverServer;
import dev.writepath.driver.scheduler.ExecutorPolicy;
import dev.writepath.job.Settings;
import dev.writepath.proto.Welcome;
import io.grpc.Status;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import java.util.TimeZone;
import java.util.function.Consumer;

/** Where a cluster's executors come from, and what they are told. Belongs to the event loop. */
public abstract class ExecutorProvider implements AutoCloseable {
  /** Environment variables that a remote executor gets as system properties of these names. */
  private static final Map<String, String> INHERITED =
      Map.of("HADOOP_USER_NAME", "HADOOP_USER_NAME", "AWS_REGION", "aws.region");

  private final ExecutorPolicy policy;
  final Welcome.Builder welcome;

  ExecutorProvider(ClusterSpec spec, Settings settings, boolean remote) {
    policy = ExecutorPolicy.from(spec.executors(), spec.cores(), settings);
    welcome =
        Welcome.newBuilder()
            .putAllSettings(settings.shareable())
            .setSlots(policy.slots())
            .setHeartbeatNanos(policy.heartbeatInterval().toNanos());
    if (remote) {
      welcome
          .setLeaseNanos(policy.silenceTimeout().toNanos())
          .putProperties("user.timezone", TimeZone.getDefault().getID());
      INHERITED.forEach(
          (variable, property) ->
              Optional.ofNullable(System.getProperty(property, System.getenv(variable)))
                  .ifPresent(value -> welcome.putProperties(property, value)));
    }
  }

  public final ExecutorPolicy policy() {
    return policy;
  }

  /** The reply to an executor that registers. */
  public final Welcome welcome() {
    return welcome.build();
  }

  /** How many executors may have joined at one time, or 0 if the driver launches them. */
  public abstract int maxJoined();

  /**
   * Sends the executors' streams to {@code handler}, and anything for the user to {@code notes}.
   */
  public abstract void open(DriverServer.Handler handler, Consumer<String> notes);

  public abstract ExecutorHandle start(String id) throws IOException;

  /**
   * Called before the executors are killed. Returns the status to end their streams with, if any.
   */
  public abstract Optional<Status> detach(DriverServer.Handler handler);

  @Override
  public abstract void close();
}
