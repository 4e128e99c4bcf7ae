package dev.writepath.driver.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import com.google.common.net.InetAddresses;
import dev.writepath.driver.cluster.dispatch.Cluster;
import dev.writepath.job.Settings;
import dev.writepath.proto.TaskOutput;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.OptionalLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(60)
class EndpointTest {
  private static final ClusterSpec SPEC =
      new ClusterSpec(1, 1, OptionalLong.empty(), Settings.NONE);
  private static final Endpoint PLAIN = Endpoint.LOOPBACK;

  @TempDir Path scratch;
  private String trust = "";
  private int closes;

  @ParameterizedTest
  @CsvSource({
    "127.0.0.1, false",
    "127.8.0.1, false",
    "::1, false",
    "0.0.0.0, true",
    "::, true",
    "192.0.2.1, true",
    "2001:db8::1, true"
  })
  void onlyLoopbackMayGoWithoutTls(String literal, boolean tls) {
    InetSocketAddress bind = new InetSocketAddress(InetAddresses.forString(literal), 0);

    assertThat(new Endpoint(bind, literal, false).tls()).isEqualTo(tls);
    assertThat(catchThrowable(() -> JoinServer.requireTls(bind, false)) != null).isEqualTo(tls);
  }

  @Test
  void aLaunchedExecutorTrustsTheCertificateOfTheRun() throws Exception {
    Endpoint secure = new Endpoint(PLAIN.bind(), PLAIN.host(), true);
    try (Cluster cluster = Cluster.start(SPEC, launcherAt(secure), event -> {})) {
      cluster.awaitReady();
    }

    assertThat(trust).isNotEmpty();
    assertThat(closes).isOne();
  }

  @Test
  void aPortInUseIsNamedAndTheLauncherClosed() throws Exception {
    try (ServerSocket taken = new ServerSocket(0, 1, PLAIN.bind().getAddress())) {
      Endpoint same =
          new Endpoint((InetSocketAddress) taken.getLocalSocketAddress(), PLAIN.host(), false);

      assertThatThrownBy(() -> Cluster.start(SPEC, launcherAt(same), event -> {}))
          .hasMessageContaining(":" + taken.getLocalPort());
    }
    assertThat(closes).isOne();
  }

  private ExecutorLauncher launcherAt(Endpoint endpoint) {
    return new ExecutorLauncher() {
      @Override
      public ExecutorHandle launch(LaunchRequest request) {
        trust = request.trust();
        return new ThreadLauncher(
                scratch, job -> (task, context) -> TaskOutput.getDefaultInstance())
            .launch(request);
      }

      @Override
      public Endpoint endpoint() {
        return endpoint;
      }

      @Override
      public void close() {
        closes++;
      }
    };
  }
}
