package dev.writepath.lab.process;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.proto.CallInstruction;
import dev.writepath.proto.DriverJob;
import dev.writepath.proto.DriverUpdate;
import dev.writepath.proto.FaultLabGrpc;
import dev.writepath.proto.ProcessEvent;
import dev.writepath.proto.Wire;
import io.grpc.Metadata;
import io.grpc.Server;
import io.grpc.ServerCall;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.Status;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.slf4j.LoggerFactory;

/** Serves {@code lab.proto} on loopback, each stream on a thread of its own. */
final class LabServer implements AutoCloseable {
  /** Serves one stream, which is closed when this returns. */
  @FunctionalInterface
  interface Handler<I, O> {
    void serve(BlockingStream<I, O> stream) throws IOException, InterruptedException;
  }

  /**
   * Netty logs a stack trace when a reply is on its way to a process that was just killed, which is
   * routine here. The field keeps the logger, and so its level, from being collected.
   */
  private static final Logger NETTY_LOG =
      Logger.getLogger("io.grpc.netty.shaded.io.grpc.netty.NettyServerHandler");

  private final String token = UUID.randomUUID().toString();
  private final ExecutorService threads = Executors.newCachedThreadPool(LabCluster::daemon);
  private final Server server;

  LabServer(Handler<ProcessEvent, CallInstruction> calls, Handler<DriverUpdate, DriverJob> drivers)
      throws IOException {
    NETTY_LOG.setLevel(Level.SEVERE);
    this.server =
        NettyServerBuilder.forAddress(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0))
            .directExecutor()
            .maxInboundMessageSize(Wire.LARGEST_MESSAGE)
            .addService(
                ServerServiceDefinition.builder(FaultLabGrpc.getServiceDescriptor())
                    .addMethod(FaultLabGrpc.getInterceptMethod(), authenticated(calls))
                    .addMethod(FaultLabGrpc.getDriveMethod(), authenticated(drivers))
                    .build())
            .build()
            .start();
  }

  InetSocketAddress address() {
    return (InetSocketAddress) server.getListenSockets().get(0);
  }

  String token() {
    return token;
  }

  /** Ends every stream, and interrupts the handlers. */
  @Override
  public void close() {
    LabInterceptor.disconnect(token);
    server.shutdownNow();
    threads.shutdownNow();
  }

  /** Checks the token in the headers, so that no unauthenticated message is ever parsed. */
  private <I, O> ServerCallHandler<I, O> authenticated(Handler<I, O> handler) {
    return (call, headers) -> {
      String given = headers.get(Wire.TOKEN_HEADER);
      if (given == null || !MessageDigest.isEqual(token.getBytes(UTF_8), given.getBytes(UTF_8))) {
        call.close(Status.UNAUTHENTICATED, new Metadata());
        return new ServerCall.Listener<>() {};
      }
      return ServerCalls.<I, O>asyncBidiStreamingCall(replies -> accept(handler, replies))
          .startCall(call, headers);
    };
  }

  private <I, O> StreamObserver<I> accept(Handler<I, O> handler, StreamObserver<O> replies) {
    // Without a cancel handler, gRPC throws at a reply to a process that was killed.
    ((ServerCallStreamObserver<O>) replies).setOnCancelHandler(() -> {});
    BlockingStream<I, O> stream = new BlockingStream<>(requests -> replies);
    try {
      threads.execute(() -> serve(handler, stream));
    } catch (RejectedExecutionException closed) {
      stream.close();
    }
    return stream;
  }

  private static <I, O> void serve(Handler<I, O> handler, BlockingStream<I, O> stream) {
    try (stream) {
      handler.serve(stream);
    } catch (IOException e) {
      LoggerFactory.getLogger(LabServer.class).debug("A process of the lab is gone.", e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
