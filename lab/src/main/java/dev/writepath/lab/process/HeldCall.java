package dev.writepath.lab.process;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.proto.BlockingStream;
import dev.writepath.proto.CallEvent;
import dev.writepath.proto.CallInstruction;
import dev.writepath.proto.CallInstruction.Action;
import dev.writepath.proto.ProcessEvent;
import java.io.IOException;

/** A call whose thread, in any of the lab's processes, waits until it is told what to do. */
record HeldCall(Call call, BlockingStream<ProcessEvent, CallInstruction> stream) {
  /**
   * Lets the call be made, and holds the thread again. If the process dies, the call has thrown.
   */
  Event make() {
    long began = Event.nowMicros();
    long start = System.nanoTime();
    reply(Action.PROCEED);
    try {
      CallEvent end = stream.receive().getEvent();
      Event.Phase phase = Event.Phase.valueOf(end.getPhase());
      return new Event(call, phase, began, System.nanoTime() - start, end.getDetail());
    } catch (IOException e) {
      return new Event(
          call, Event.Phase.THREW, began, System.nanoTime() - start, "Its process died.");
    }
  }

  void reply(Action action) {
    stream.send(CallInstruction.newBuilder().setAction(action).build());
  }

  /** Gives the caller of an {@code open} the stream of another local file. */
  void openOther(String path) {
    stream.send(CallInstruction.newBuilder().setAction(Action.OPEN_OTHER).setPath(path).build());
  }
}
