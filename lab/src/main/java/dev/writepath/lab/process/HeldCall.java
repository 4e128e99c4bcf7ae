package dev.writepath.lab.process;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import java.io.IOException;
import java.util.Deque;

/** A call whose thread, in whatever process, stands still until it is told what to do. */
public final class HeldCall {
  private final Line line;
  private final Call call;

  HeldCall(Line line) throws IOException {
    this.line = line;
    this.call = Messages.call(line.receive());
  }

  public Call call() {
    return call;
  }

  /** Lets the call be made, and holds the thread again. A process that dies in it has thrown. */
  public Event make() {
    long began = Event.nowMicros();
    long start = System.nanoTime();
    try {
      line.send(Order.PROCEED.name());
      Deque<String> reply = line.receive();
      Event.Phase phase = Event.Phase.valueOf(reply.remove());
      return new Event(call, phase, began, System.nanoTime() - start, reply.remove());
    } catch (IOException e) {
      return new Event(
          call, Event.Phase.THREW, began, System.nanoTime() - start, "Its process died.");
    }
  }

  /** Gives the caller what the call returned or threw. */
  public void release() throws IOException {
    line.send(Order.PROCEED.name());
  }

  /** Gives the caller an {@code IOException}, whether or not the call was made. */
  public void fail() throws IOException {
    line.send(Order.FAIL.name());
  }

  /** Gives the caller of an {@code open} the stream of another local file. */
  public void openOther(String path) throws IOException {
    line.send(Order.OPEN_OTHER.name());
    line.send(path);
  }

  /** Answers a request to commit with no, in place of the driver. */
  public void deny() throws IOException {
    line.send(Order.DENY.name());
  }
}
