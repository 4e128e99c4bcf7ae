package dev.writepath.commit;

import static java.util.Objects.requireNonNull;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * What an attempt tells the driver once it has committed.
 *
 * @param obj whatever the protocol's {@code commitJob} needs; it travels Java-serialized
 */
public record TaskCommitMessage(@Nullable Object obj) implements Serializable {
  /** For protocols whose tasks have nothing to say. */
  public static final TaskCommitMessage EMPTY = new TaskCommitMessage(null);

  private static final int LONGEST_TEXT = 1_000;

  /** The payload, as the type that this protocol's {@code commitTask} put in. */
  public <T> T payload(Class<T> type) {
    return type.cast(requireNonNull(obj, "The commit message is empty"));
  }

  /** The start of the payload's own text: all of it may run to megabytes. */
  @Override
  public String toString() {
    String text = obj == null ? "empty" : obj.toString();
    return text.length() <= LONGEST_TEXT ? text : text.substring(0, LONGEST_TEXT) + "...";
  }
}
