package dev.writepath.driver.cluster;

import com.google.common.net.HostAndPort;
import dev.writepath.driver.cluster.server.DriverServer;
import dev.writepath.driver.cluster.server.ServerTls;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Tokens;
import dev.writepath.job.WriteException;
import dev.writepath.proto.Wire;
import java.io.IOException;
import java.net.InetSocketAddress;

/**
 * The server that executors join. It can serve several sessions, one after another, and its
 * executors then move from each to the next until it is closed. Safe for any thread.
 */
public final class JoinServer implements AutoCloseable {
  private final DriverServer server;
  private final String address;
  private final boolean tls;

  private JoinServer(Listen listen) throws IOException {
    InetSocketAddress bind = new InetSocketAddress(listen.host(), listen.port());
    String token = Tokens.checked(listen.token());
    tls = listen.tls().isPresent();
    if (!bind.isUnresolved()) {
      requireTls(bind, tls);
    }
    server =
        new DriverServer(
            bind,
            token,
            listen.tls().map(pem -> ServerTls.of(pem.certificate(), pem.key())).orElse(null));
    String name =
        bind.getAddress().isAnyLocalAddress()
            ? listen.tls().map(Listen.Pem::certificate).flatMap(ServerTls::hostOf).orElse("HOST")
            : listen.host();
    address = HostAndPort.fromParts(name, server.port()).toString();
    server.start();
  }

  /**
   * Starts to listen.
   *
   * @throws WriteException if the token is weak, TLS is lacking or the port cannot be had
   */
  public static JoinServer open(Listen listen) {
    try {
      return new JoinServer(listen);
    } catch (IOException e) {
      throw Condition.EXECUTOR_START_FAILED.error(
          e, "The driver cannot listen on %s: %s.", listen, Failures.describe(e));
    }
  }

  /** The {@code HOST:PORT} that executors dial. */
  public String address() {
    return address;
  }

  @Override
  public void close() {
    server.drain();
    server.close();
  }

  static void requireTls(InetSocketAddress bind, boolean given) {
    if (!given && Wire.requiresTls(bind.getAddress())) {
      throw Condition.INVALID_ARGUMENT.error(
          "%s is not a loopback address, so TLS is required: the stream carries credentials. Give --tls-cert and --tls-key.",
          bind.getHostString());
    }
  }

  /** The command that starts an executor for this server. */
  public String joinCommand() {
    return "writepath executor --driver " + address + (tls ? " --tls-ca CERTIFICATE.pem" : "");
  }

  /** For the driver's own use, and not part of the API. */
  public DriverServer transport() {
    return server;
  }
}
