package dev.writepath.proto;

import io.grpc.stub.CallStreamObserver;
import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Lets any thread send on a gRPC stream, in order and only as fast as the peer reads.
 *
 * <p>What is sent after {@link #close} is dropped: the end of a stream is reported by its reader.
 */
public final class Outbox<T> {
  private static final int ROOM = 1024;

  private final CallStreamObserver<T> stream;
  private final Deque<T> waiting = new ArrayDeque<>();
  private boolean draining;
  private boolean closed;

  private Outbox(CallStreamObserver<T> stream) {
    this.stream = stream;
  }

  /** Takes over the sending side of a stream that has not started yet. */
  public static <T> Outbox<T> of(CallStreamObserver<T> stream) {
    Outbox<T> outbox = new Outbox<>(stream);
    stream.setOnReadyHandler(outbox::drain);
    return outbox;
  }

  /** Never waits, so it is for messages whose number something else bounds. */
  public synchronized void send(T message) {
    if (!closed) {
      waiting.add(message);
      drain();
    }
  }

  /** Waits while the peer is far behind. An interrupt ends the wait, and the message is kept. */
  public synchronized void sendWhenThereIsRoom(T message) {
    try {
      while (waiting.size() >= ROOM) {
        wait();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    send(message);
  }

  public synchronized boolean isEmpty() {
    return waiting.isEmpty();
  }

  public synchronized void close() {
    closed = true;
    waiting.clear();
    notifyAll();
  }

  private synchronized void drain() {
    // With a direct executor, gRPC may announce readiness from inside onNext.
    if (draining) {
      return;
    }
    draining = true;
    try {
      while (!waiting.isEmpty() && stream.isReady()) {
        stream.onNext(waiting.remove());
      }
    } finally {
      draining = false;
      notifyAll();
    }
  }
}
