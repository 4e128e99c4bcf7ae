package dev.writepath.logging;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Drops everything below an error, and asks for the real logger only to pass one on. */
final class ErrorsOnlyLogger extends LegacyAbstractLogger {
  private static final long serialVersionUID = 1L;

  private final transient Supplier<Logger> real;

  ErrorsOnlyLogger(String name, Supplier<Logger> real) {
    this.name = name;
    this.real = real;
  }

  @Override
  public boolean isTraceEnabled() {
    return false;
  }

  @Override
  public boolean isDebugEnabled() {
    return false;
  }

  @Override
  public boolean isInfoEnabled() {
    return false;
  }

  @Override
  public boolean isWarnEnabled() {
    return false;
  }

  @Override
  public boolean isErrorEnabled() {
    return true;
  }

  @Override
  protected @Nullable String getFullyQualifiedCallerName() {
    return null;
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level, Marker marker, String pattern, Object[] arguments, Throwable cause) {
    real.get().error(MessageFormatter.basicArrayFormat(pattern, arguments), cause);
  }
}
