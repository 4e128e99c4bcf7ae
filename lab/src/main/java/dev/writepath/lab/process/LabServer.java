package dev.writepath.lab.process;

import dev.writepath.proto.BlockingStream;
import dev.writepath.proto.CallInstruction;
import dev.writepath.proto.DriverJob;
import dev.writepath.proto.DriverUpdate;
import dev.writepath.proto.FaultLabGrpc;
import dev.writepath.proto.ProcessEvent;
import dev.writepath.proto.TokenCheck;
import dev.writepath.proto.Wire;
import io.grpc.Server;
import io.grpc.ServerCallHandler;
import io.grpc.ServerServiceDefinition;
import io.grpc.netty.shaded.io.grpc.netty.NettyServerBuilder;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.ServerCalls;
import io.grpc.stub.StreamObserver;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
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
            .intercept(new TokenCheck(token))
            .addService(
                ServerServiceDefinition.builder(FaultLabGrpc.getServiceDescriptor())
                    .addMethod(FaultLabGrpc.getInterceptMethod(), streaming(calls))
                    .addMethod(FaultLabGrpc.getDriveMethod(), streaming(drivers))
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

  private <I, O> ServerCallHandler<I, O> streaming(Handler<I, O> handler) {
    return ServerCalls.asyncBidiStreamingCall(replies -> accept(handler, replies));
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
