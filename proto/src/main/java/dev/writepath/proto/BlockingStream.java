package dev.writepath.proto;

import com.google.common.util.concurrent.Uninterruptibles;
import io.grpc.stub.StreamObserver;
import java.io.EOFException;
import java.util.Optional;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Function;

/** Either end of a two-way gRPC stream, for a thread that waits for each message. */
public final class BlockingStream<I, O> implements StreamObserver<I>, AutoCloseable {
  /** An empty element marks the end of the stream. */
  private final BlockingQueue<Optional<I>> received = new LinkedBlockingQueue<>();

  private final StreamObserver<O> outgoing;

  /** {@code open} is given the observer of incoming messages, and returns that of outgoing ones. */
  public BlockingStream(Function<StreamObserver<I>, StreamObserver<O>> open) {
    this.outgoing = open.apply(this);
  }

  /** Does not wait. A message to a peer that is gone is dropped. */
  public synchronized void send(O message) {
    outgoing.onNext(message);
  }

  /**
   * Ignores interrupts, so that a task that is held in the fault lab stays held when it is killed.
   */
  public I receive() throws EOFException {
    Optional<I> next = Uninterruptibles.takeUninterruptibly(received);
    if (next.isEmpty()) {
      received.add(next);
      throw new EOFException("The connection has ended.");
    }
    return next.get();
  }

  @Override
  public synchronized void close() {
    outgoing.onCompleted();
  }

  @Override
  public void onNext(I message) {
    received.add(Optional.of(message));
  }

  @Override
  public void onError(Throwable peerIsGone) {
    onCompleted();
  }

  @Override
  public void onCompleted() {
    received.add(Optional.empty());
  }
}
