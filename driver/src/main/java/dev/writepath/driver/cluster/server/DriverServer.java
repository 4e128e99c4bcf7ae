package dev.writepath.driver.cluster.server;

import static java.util.Objects.requireNonNull;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.proto.DriverGrpc;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.TokenCheck;
import dev.writepath.proto.Wire;
import io.grpc.Grpc;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.netty.shaded.io.netty.channel.Channel;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioServerSocketChannel;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.UnresolvedAddressException;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.hadoop.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** The gRPC server. It checks each caller's token, and passes its stream to a handler. */
public final class DriverServer implements AutoCloseable {
  private static final int BACKLOG = 1024;
  private static final int SECONDS_TO_DRAIN = 2;

  /** Called on the network thread. */
  public interface Handler {
    StreamObserver<ExecutorMessage> accept(ServerCallStreamObserver<DriverMessage> stream);

    void refused(String peer, String why);
  }

  private final AtomicReference<@Nullable Handler> handler = new AtomicReference<>();
  private final ServerSocketChannel socket;
  private final TokenCheck token;
  private final @Nullable SslContext tls;
  private @Nullable EventLoopGroup network;
  private @Nullable Server server;

  /** Only binds the port. Executors that connect wait in its backlog until {@link #start}. */
  public DriverServer(InetSocketAddress address, String token, @Nullable SslContext tls)
      throws IOException {
    this.token = new TokenCheck(token);
    this.tls = tls;
    socket = ServerSocketChannel.open();
    try {
      socket.bind(address, BACKLOG);
    } catch (IOException | UnresolvedAddressException e) {
      socket.close();
      throw Condition.EXECUTOR_START_FAILED.error(
          e,
          "The driver cannot listen on %s:%d: %s. Name an address of this machine and a free port.",
          address.getHostString(),
          address.getPort(),
          Failures.describe(e));
    }
  }

  public int port() {
    return socket.socket().getLocalPort();
  }

  public void start() throws IOException {
    network =
        new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("driver-network", true), NioIoHandler.newFactory());
    server =
        NettyServerBuilder.forAddress(socket.getLocalAddress())
            .channelFactory(BoundChannel::new)
            .bossEventLoopGroup(network)
            .workerEventLoopGroup(network)
            .sslContext(tls)
            .directExecutor()
            .maxInboundMessageSize(Wire.LARGEST_MESSAGE)
            .addService(
                ServerServiceDefinition.builder(DriverGrpc.getServiceDescriptor())
                    .addMethod(DriverGrpc.getAttachMethod(), this::startCall)
                    .build())
            .build()
            .start();
  }

  /** Sends new streams to {@code next}. While there is no handler, executors are told to retry. */
  public void attach(Handler next) {
    if (!handler.compareAndSet(null, next)) {
      throw new IllegalStateException("The server on port " + port() + " serves another session.");
    }
  }

  public void detach(Handler current) {
    handler.compareAndSet(current, null);
  }

  static String describe(@Nullable SocketAddress peer) {
    return peer instanceof InetSocketAddress known ? known.getHostString() : "an unknown address";
  }

  /** Waits for the final status of each stream to be sent. It tells the executor how to exit. */
  public void drain() {
    try {
      requireNonNull(server).shutdown().awaitTermination(SECONDS_TO_DRAIN, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    if (server != null) {
      server.shutdownNow();
    }
    if (network != null) {
      Future<?> unused = network.shutdownGracefully(0, 0, TimeUnit.SECONDS);
    }
    IOUtils.closeStream(socket);
  }

  /** Checks the token in the headers, so that no unauthenticated message is ever parsed. */
  private ServerCall.Listener<ExecutorMessage> startCall(
      ServerCall<ExecutorMessage, DriverMessage> call, Metadata headers) {

    Handler current = handler.get();
    if (!token.passes(headers)) {
      refused(
          describe(call.getAttributes().get(Grpc.TRANSPORT_ATTR_REMOTE_ADDR)),
          "its token is not this driver's");
      call.close(
          Status.UNAUTHENTICATED.withDescription("the token is not this driver's"), new Metadata());
    } else if (current == null) {
      call.close(Wire.COME_BACK, new Metadata());
    } else {
      return ServerCalls.<ExecutorMessage, DriverMessage>asyncBidiStreamingCall(
              replies -> current.accept((ServerCallStreamObserver<DriverMessage>) replies))
          .startCall(call, headers);
    }
    return new ServerCall.Listener<>() {};
  }

  private void refused(String peer, String why) {
    Handler current = handler.get();
    if (current != null) {
      current.refused(peer, why);
    }
  }

  private final class BoundChannel extends NioServerSocketChannel {
    BoundChannel() {
      super(socket);
    }

    @Override
    protected int doReadMessages(List<Object> accepted) throws Exception {
      int count = super.doReadMessages(accepted);
      for (Object connection : accepted.subList(accepted.size() - count, accepted.size())) {
        ((Channel) connection)
            .pipeline()
            .addFirst(new TlsCheck(tls != null, DriverServer.this::refused));
      }
      return count;
    }

    @Override
    protected void doBind(SocketAddress address) {
      // The socket was bound before Netty was loaded, so that executors could start meanwhile.
    }
  }
}
