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

  /** Called on the event loop, and not at all once the connection is closed. */
  interface Listener {
    void onMessage(ExecutorConnection connection, ExecutorMessage message);

    void onDisconnect(ExecutorConnection connection);
  }

  private final ServerCallStreamObserver<DriverMessage> stream;
  private final Outbox<DriverMessage> outbox;
  private final EventLoop loop;
  private final Listener listener;
  private int handled;
  private boolean closed;

  private ExecutorConnection(
      ServerCallStreamObserver<DriverMessage> stream, EventLoop loop, Listener listener) {
    this.stream = stream;
    this.outbox = Outbox.of(stream);
    this.loop = loop;
    this.listener = listener;
  }

  static ExecutorConnection accept(
      ServerCallStreamObserver<DriverMessage> stream, EventLoop loop, Listener listener) {
    ExecutorConnection connection = new ExecutorConnection(stream, loop, listener);
    // Without a handler, sending to an executor that has just died would throw.
    stream.setOnCancelHandler(connection.outbox::close);
    stream.disableAutoRequest();
    stream.request(WINDOW);
    return connection;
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

  /** In halves of the window, because each request wakes the network thread. */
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
