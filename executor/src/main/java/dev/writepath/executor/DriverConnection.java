package dev.writepath.executor;

import static java.util.Objects.requireNonNull;

import dev.writepath.event.Event;
import dev.writepath.job.Failures;
import dev.writepath.proto.DriverGrpc;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.Outbox;
import dev.writepath.proto.Register;
import dev.writepath.proto.Wire;
import io.grpc.ManagedChannel;
import io.grpc.Metadata;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.channel.EventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.MultiThreadIoEventLoopGroup;
import io.grpc.netty.shaded.io.netty.channel.nio.NioIoHandler;
import io.grpc.netty.shaded.io.netty.channel.socket.nio.NioSocketChannel;
import io.grpc.netty.shaded.io.netty.util.concurrent.DefaultThreadFactory;
import io.grpc.stub.ClientCallStreamObserver;
import io.grpc.stub.ClientResponseObserver;
import io.grpc.stub.MetadataUtils;
import java.net.InetSocketAddress;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * The executor's end of its stream. Any thread sends; one receives.
 *
 * <p>It dials once and never again: a driver gives up an executor whose connection breaks.
 */
final class DriverConnection {
  private final EventLoopGroup network;
  private final ManagedChannel channel;

  /**
   * Needs no limit, since the driver sends only work for free slots. An empty element marks the
   * end.
   */
  private final BlockingQueue<Optional<DriverMessage>> inbox = new LinkedBlockingQueue<>();

  private final Receiver receiver = new Receiver();
  private volatile @Nullable Status end;

  private DriverConnection(NettyChannelBuilder builder) {
    network =
        new MultiThreadIoEventLoopGroup(
            1, new DefaultThreadFactory("executor-network", true), NioIoHandler.newFactory());
    channel =
        builder
            .eventLoopGroup(network)
            .channelType(NioSocketChannel.class)
            .directExecutor()
            .disableRetry()
            .maxInboundMessageSize(Wire.LARGEST_MESSAGE)
            .build();
  }

  static DriverConnection dial(InetSocketAddress driver, String token, Trust trust) {
    DriverConnection connection = new DriverConnection(trust.channelTo(driver));
    Metadata headers = new Metadata();
    headers.put(Wire.TOKEN_HEADER, token);
    DriverGrpc.newStub(connection.channel)
        .withInterceptors(MetadataUtils.newAttachHeadersInterceptor(headers))
        .attach(connection.receiver);
    return connection;
  }

  void send(ExecutorMessage.Builder message) {
    receiver.outbox().send(message.build());
  }

  /** Blocks the calling attempt while too many events are waiting to be sent. */
  void report(Event event) {
    receiver
        .outbox()
        .sendWhenThereIsRoom(
            ExecutorMessage.newBuilder().setEvent(ExecutorMessages.encode(event)).build());
  }

  void register(Register.Builder register) {
    register.setWireVersion(Wire.VERSION).setPid(ProcessHandle.current().pid());
    send(ExecutorMessage.newBuilder().setRegister(register));
  }

  /** Whether messages are waiting for the driver to read them. */
  boolean isBehind() {
    return !receiver.outbox().isEmpty();
  }

  /** Drops what the driver sends until it ends the stream, or the time has passed. */
  void awaitEnd(long nanos) throws InterruptedException {
    long deadline = System.nanoTime() + nanos;
    while (end == null && deadline - System.nanoTime() > 0) {
      receive(deadline - System.nanoTime());
    }
  }

  /** How the stream has ended, or null while it lasts. */
  @Nullable Status end() {
    return end;
  }

  /** The next message, or null if the time passes or the stream ends first. */
  @Nullable DriverMessage receive(long nanos) throws InterruptedException {
    Optional<DriverMessage> next = inbox.poll(nanos, TimeUnit.NANOSECONDS);
    return next == null ? null : next.orElse(null);
  }

  /** Why the stream has ended, or null while it lasts. */
  @Nullable String whyEnded() {
    Status status = end;
    if (status == null) {
      return null;
    }
    Throwable cause = status.getCause();
    return cause == null ? String.valueOf(status.getDescription()) : Failures.describe(cause);
  }

  void close() {
    receiver.outbox().close();
    channel.shutdownNow();
    Future<?> unused = network.shutdownGracefully(0, 0, TimeUnit.SECONDS);
  }

  private final class Receiver implements ClientResponseObserver<ExecutorMessage, DriverMessage> {
    private volatile @Nullable Outbox<ExecutorMessage> outbox;

    Outbox<ExecutorMessage> outbox() {
      return requireNonNull(outbox);
    }

    @Override
    public void beforeStart(ClientCallStreamObserver<ExecutorMessage> stream) {
      outbox = Outbox.of(stream);
    }

    @Override
    public void onNext(DriverMessage message) {
      inbox.add(Optional.of(message));
    }

    @Override
    public void onError(Throwable error) {
      finish(Status.fromThrowable(error));
    }

    @Override
    public void onCompleted() {
      finish(Status.OK.withDescription("the driver ended the stream"));
    }

    private void finish(Status status) {
      outbox().close();
      end = status;
      inbox.add(Optional.empty());
    }
  }
}
