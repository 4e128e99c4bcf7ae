package dev.writepath.cli.console;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.text.Amounts;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Shows a session's events on standard error: warnings always, and a bar on a terminal. */
public final class Progress implements Consumer<Event> {
  private static final int BAR_WIDTH = 30;
  static final String ERASE_LINE = "\r\u001b[K";

  private final Console console;
  private final Set<String> warnings = new LinkedHashSet<>();
  private long tasks;
  private long inputBytes;
  private boolean drawn;

  public Progress(Console console) {
    this.console = console;
  }

  @Override
  public synchronized void accept(Event event) {
    Call call = event.call();
    switch (event.step()) {
      case JOB_PLANNED -> {
        tasks = number(call, "tasks");
        inputBytes = number(call, "inputBytes");
        draw(0, 0, 0);
      }
      case PROGRESS ->
          draw(number(call, "inputBytes"), number(call, "rows"), number(call, "tasks"));
      case NOTE -> say(call.argument(Call.MESSAGE));
      case WARNING -> warn(call.argument(Call.MESSAGE));
      case EXECUTOR_LOST ->
          warn(
              "Executor %s was lost: %s"
                  .formatted(call.argument("executor"), call.argument("reason")));
      default -> {}
    }
  }

  public synchronized List<String> warnings() {
    return List.copyOf(warnings);
  }

  /** Takes the bar off the screen, so that a line can be printed in its place. */
  public synchronized void erase() {
    if (drawn) {
      console.err().append(ERASE_LINE).flush();
      drawn = false;
    }
  }

  private void warn(String message) {
    // Several executors, or several batches of a stream, may send the same warning.
    if (warnings.add(message)) {
      say("warning: " + message);
    }
  }

  private void say(String line) {
    erase();
    console.err().println(line);
  }

  private void draw(long bytesRead, long rows, long tasksDone) {
    if (!console.isTerminal()) {
      return;
    }
    double done = Math.min(1, (double) bytesRead / Math.max(1, inputBytes));
    int filled = (int) (done * BAR_WIDTH);
    String line =
        "[%s%s] %3d%%  %d/%d tasks  %s"
            .formatted(
                "#".repeat(filled),
                "-".repeat(BAR_WIDTH - filled),
                (int) (done * 100),
                tasksDone,
                tasks,
                Amounts.count(rows, "row"));
    console.err().append(ERASE_LINE).append(line).flush();
    drawn = true;
  }

  private static long number(Call call, String name) {
    return Long.parseLong(call.argument(name));
  }
}
