package dev.writepath.store;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** A store cannot be used as it is configured. The message names the cause and the remedy. */
public final class UnusableStoreException extends IOException {
  private static final long serialVersionUID = 1L;

  private final boolean isMissing;

  /**
   * @param isMissing whether the store answered, and has no such bucket
   */
  public UnusableStoreException(String message, boolean isMissing, @Nullable Throwable cause) {
    super(message, cause);
    this.isMissing = isMissing;
  }

  public boolean isMissing() {
    return isMissing;
  }

  @Override
  public String getMessage() {
    return requireNonNull(super.getMessage());
  }
}
