package dev.writepath.driver.cluster.dispatch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.JoinServer;
import dev.writepath.driver.cluster.Listen;
import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.proto.CommitDecision;
import dev.writepath.proto.DriverGrpc;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.Goodbye;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.LaunchTask;
import dev.writepath.proto.Ready;
import dev.writepath.proto.Register;
import dev.writepath.proto.TaskSpec;
import dev.writepath.proto.Wire;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.stub.BlockingClientCall;
import io.grpc.stub.MetadataUtils;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(60)
class JoiningTest {
  private static final String TOKEN = "0123456789abcdef";

  private final List<String> notices = new CopyOnWriteArrayList<>();
  private Cluster cluster;
  private ManagedChannel channel;

  @AfterEach
  void close() {
    if (channel != null) {
      channel.shutdownNow();
    }
    if (cluster != null) {
      cluster.close();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "short", "aaaaaaaaaaaaaaaaaaaaaaaa", "two words of some length"})
  void aWeakTokenIsRefusedWithTheRemedy(String token) {
    assertThatThrownBy(() -> JoinServer.open(new Listen("127.0.0.1", 0, token)))
        .hasMessageContaining("openssl rand");
  }

  @Test
  void anotherWireVersionIsRefusedAndNoted() throws Exception {
    listen("60s");
    BlockingClientCall<ExecutorMessage, DriverMessage> stream = register(Wire.VERSION + 1);

    assertThatThrownBy(stream::read).hasMessageContaining("run the same build on both");
    assertThat(notices).last().asString().contains("was refused", "version");
  }

  @Test
  void theWaitForTheFirstExecutorsEnds() {
    listen("100ms");

    assertThatThrownBy(cluster::awaitReady)
        .hasMessageContaining("Only 0 of 1 executors joined within 100ms");
  }

  @Test
  void theWaitOfAJobWithoutExecutorsEnds() throws Exception {
    listen("2s");
    BlockingClientCall<ExecutorMessage, DriverMessage> stream = register(Wire.VERSION);
    stream.write(ExecutorMessage.newBuilder().setReady(Ready.getDefaultInstance()).build());
    stream.write(ExecutorMessage.newBuilder().setGoodbye(Goodbye.getDefaultInstance()).build());

    assertThatThrownBy(
            () ->
                cluster.run(
                    0,
                    JobSpec.getDefaultInstance(),
                    List.of(TaskSpec.getDefaultInstance()),
                    (partition, output) -> {}))
        .hasFieldOrPropertyWithValue("condition", Condition.EXECUTOR_LOST)
        .hasMessageContaining("none joined within 2s");
  }

  @Test
  void onlyAGrantOutlastsABrokenConnection() {
    JoinedExecutor executor = new JoinedExecutor(Duration.ofHours(2));
    executor.sent(DriverMessage.newBuilder().setLaunchTask(LaunchTask.getDefaultInstance()));
    executor.disconnected();
    assertThat(executor.nanosUntilFenced()).isZero();

    executor.sent(
        DriverMessage.newBuilder().setCommitDecision(CommitDecision.newBuilder().setGranted(true)));
    assertThat(executor.nanosUntilFenced()).isGreaterThan(Duration.ofHours(1).toNanos());

    executor.received(
        ExecutorMessage.newBuilder().setGoodbye(Goodbye.newBuilder().setIdle(true)).build());
    assertThat(executor.nanosUntilFenced()).isZero();
  }

  private void listen(String patience) {
    Settings settings = Settings.of(Map.of("writepath.executor.startTimeout", patience));
    cluster =
        Cluster.listen(
            new ClusterSpec(1, 1, OptionalLong.empty(), settings),
            new Listen("127.0.0.1", 0, TOKEN),
            event -> {
              if (event.step().layer() == Step.Layer.NOTICE) {
                notices.add(event.call().arguments().getOrDefault(Call.MESSAGE, ""));
              }
            });
  }

  /** Dials the port in the command that the driver printed. */
  private BlockingClientCall<ExecutorMessage, DriverMessage> register(int version)
      throws Exception {
    await().until(() -> !notices.isEmpty());
    int port = Integer.parseInt(notices.get(0).replaceFirst(".*:", ""));
    channel =
        NettyChannelBuilder.forAddress(
                new InetSocketAddress(InetAddress.getLoopbackAddress(), port))
            .usePlaintext()
            .build();
    Metadata headers = new Metadata();
    headers.put(Wire.TOKEN_HEADER, TOKEN);
    BlockingClientCall<ExecutorMessage, DriverMessage> stream =
        DriverGrpc.newBlockingV2Stub(channel)
            .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
            .attach();
    stream.write(
        ExecutorMessage.newBuilder()
            .setRegister(Register.newBuilder().setWireVersion(version).setSlots(1))
            .build());
    return stream;
  }
}
