package dev.writepath.lab.trace;

import dev.writepath.event.Event;
import dev.writepath.event.Step;
import java.util.Optional;

/** Exceptions that are a store's normal reply, and not a failure. The call changed nothing. */
public enum Answer {
  NOT_FOUND("not found"),
  /** To remove a folder only if it is empty, a job tries the delete and expects this reply. */
  NOT_EMPTY("not empty");

  private final String words;

  Answer(String words) {
    this.words = words;
  }

  /** The answer that a call threw, if it threw one. */
  public static Optional<Answer> in(Event event) {
    if (event.phase() != Event.Phase.THREW) {
      return Optional.empty();
    }
    String type = event.detail().split(":", 2)[0];
    boolean deletes = event.step() == Step.DELETE;
    if (deletes && type.contains("NotEmpty")) {
      return Optional.of(NOT_EMPTY);
    }
    boolean absent = type.endsWith("NotFoundException") || type.endsWith("NoSuchFileException");
    return absent && (deletes || isRead(event.step())) ? Optional.of(NOT_FOUND) : Optional.empty();
  }

  /** Whether a call returned, and did not refuse by returning false. */
  public static boolean tookEffect(Event event) {
    return event.phase() == Event.Phase.RETURNED && !event.detail().equals("false");
  }

  /** Whether a store call changes nothing. */
  public static boolean isRead(Step step) {
    return switch (step) {
      case OPEN, STAT, LIST, LIST_UPLOADS -> true;
      default -> false;
    };
  }

  public String words() {
    return words;
  }
}
