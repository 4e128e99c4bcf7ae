package dev.writepath.lab.sweep;

import dev.writepath.event.Call;
import java.util.List;

/**
 * Something that happens to a run at one of its store calls.
 *
 * @param call the call's number, from 1; if that call cannot take the fault, the next that can
 */
record Fault(Kind kind, int call) {
  enum Kind {
    DRIVER_DIES("the driver died just after"),
    TASK_DIES("the task died just after"),
    THROWS_BEFORE("an error took the place of"),
    THROWS_AFTER("an error took the place of the reply to"),
    /** The run stands still while another one goes on. */
    PAUSES("it paused just after");

    /** The kinds that need no second run. */
    static final List<Kind> FAILURES = List.of(DRIVER_DIES, TASK_DIES, THROWS_BEFORE, THROWS_AFTER);

    private final String words;

    Kind(String words) {
      this.words = words;
    }

    boolean canStrike(Call call) {
      return this != TASK_DIES || !call.actor().isDriver();
    }

    /** A clause that the name of a call completes. */
    String words() {
      return words;
    }
  }
}
