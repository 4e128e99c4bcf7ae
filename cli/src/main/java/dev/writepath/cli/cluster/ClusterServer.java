package dev.writepath.cli.cluster;

import com.google.common.util.concurrent.ThreadFactoryBuilder;
import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.Json;
import dev.writepath.driver.WriteSession;
import dev.writepath.proto.ClientMessage;
import dev.writepath.proto.ClusterDescription;
import dev.writepath.proto.ClusterRequest;
import dev.writepath.proto.CommandMessage;
import dev.writepath.proto.StandingClusterGrpc;
import dev.writepath.proto.TokenCheck;
import io.grpc.Server;
import io.grpc.ServerInterceptors;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;

/** Serves {@code cluster.proto} on loopback, and runs each command on a thread of its own. */
public final class ClusterServer extends StandingClusterGrpc.StandingClusterImplBase
    implements AutoCloseable {
  /** Parses and runs a command line, and returns its exit code. */
  @FunctionalInterface
  public interface Commands {
    int run(Console console, String... arguments);
  }

  private final WriteSession session;

  private final int executors;
  private final ClusterState state;
  private final Commands commands;
  private final ExecutorService threads =
      Executors.newCachedThreadPool(
          new ThreadFactoryBuilder().setDaemon(true).setNameFormat("command-%d").build());
  private final Set<HostedCommand> running = new HashSet<>();
  private final CompletableFuture<Void> stopRequested;
  private final Server server;
  private boolean isStopping;

  /**
   * @param stopRequested completed when a client asks for that
   */
  ClusterServer(
      WriteSession session,
      int executors,
      ClusterState state,
      Commands commands,
      String token,
      CompletableFuture<Void> stopRequested)
      throws IOException {
    this.session = session;

    this.executors = executors;
    this.state = state;
    this.commands = commands;
    this.stopRequested = stopRequested;
    server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .executor(threads)
            .addService(ServerInterceptors.intercept(this, new TokenCheck(token)))
            .build()
            .start();
  }

  int port() {
    return server.getPort();
  }

  WriteSession session() {
    return session;
  }

  int executors() {
    return executors;
  }

  ClusterState state() {
    return state;
  }

  @Override
  public StreamObserver<ClientMessage> run(StreamObserver<CommandMessage> client) {
    return new HostedCommand(this, (ServerCallStreamObserver<CommandMessage>) client);
  }

  @Override
  public void describe(ClusterRequest request, StreamObserver<ClusterDescription> client) {
    client.onNext(
        ClusterDescription.newBuilder()
            .setJson(Json.text(state.fields()))
            .setText(state.text())
            .build());
    client.onCompleted();
  }

  @Override
  public void stop(ClusterRequest request, StreamObserver<ClusterDescription> client) {
    drain();
    describe(request, client);
    stopRequested.complete(null);
  }

  /** Ends once every command has, and its client has been told. */
  @Override
  public void close() {
    drain();
    try {
      server.shutdown().awaitTermination(2, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    server.shutdownNow();
    threads.shutdownNow();
  }

  synchronized void start(HostedCommand command) {
    running.add(command);
    if (isStopping) {
      // It still runs, so that it is refused in its own words and with its own JSON.
      command.interrupt();
    }
    threads.execute(
        () -> {
          try {
            command.run(commands);
          } finally {
            ended(command);
          }
        });
  }

  private synchronized void ended(HostedCommand command) {
    running.remove(command);
    notifyAll();
  }

  /** Cancels every command, and waits. One whose commit has begun finishes it. */
  private synchronized void drain() {
    isStopping = true;
    running.forEach(HostedCommand::interrupt);
    try {
      while (!running.isEmpty()) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
