package dev.writepath.driver.cluster.dispatch;

import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.ExecutorMessage;
import dev.writepath.proto.Outbox;
import io.grpc.Status;
import io.grpc.stub.ServerCallStreamObserver;
import io.grpc.stub.StreamObserver;

/** The driver's end of one executor's stream. It moves what arrives onto the event loop. */
final class ExecutorConnection implements StreamObserver<ExecutorMessage> {
  /** How many messages may wait for the event loop before the executor is made to wait. */
  private static final int WINDOW = 64;

  private final ServerCallStreamObserver<DriverMessage> stream;
  private final Outbox<DriverMessage> outbox;
  private final EventLoop loop;
  private final RegistrationHandler listener;
  private int handled;
  private boolean closed;

  /** {@code listener} is called on the event loop, and never after the connection is closed. */
  ExecutorConnection(
      ServerCallStreamObserver<DriverMessage> stream,
      EventLoop loop,
      RegistrationHandler listener) {
    this.stream = stream;
    this.outbox = Outbox.of(stream);
    this.loop = loop;
    this.listener = listener;
    // Without a handler, sending to an executor that has just died would throw.
    stream.setOnCancelHandler(outbox::close);
    stream.disableAutoRequest();
    stream.request(WINDOW);
  }

  void send(DriverMessage.Builder message) {
    outbox.send(message.build());
  }

  /** Ends the stream, which tells an executor that still listens to exit. */
  void close(String reason) {
    close(Status.ABORTED.withDescription(reason));
  }

  void close(Status status) {
    if (!closed) {
      closed = true;
      outbox.close();
      if (status.isOk()) {
        stream.onCompleted();
      } else {
        stream.onError(status.asException());
      }
    }
  }

  @Override
  public void onNext(ExecutorMessage message) {
    loop.post(
        () -> {
          if (!closed) {
            makeRoom();
            listener.onMessage(this, message);
          }
        });
  }

  /** Requests half a window at a time, because each request wakes the network thread. */
  private void makeRoom() {
    if (++handled == WINDOW / 2) {
      stream.request(handled);
      handled = 0;
    }
  }

  @Override
  public void onError(Throwable error) {
    onCompleted();
  }

  @Override
  public void onCompleted() {
    loop.post(
        () -> {
          if (!closed) {
            listener.onDisconnect(this);
          }
        });
  }
}
