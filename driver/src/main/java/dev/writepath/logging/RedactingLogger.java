package dev.writepath.logging;

import dev.writepath.job.Secrets;
import java.io.PrintWriter;
import java.io.StringWriter;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.AbstractLogger;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;
import org.slf4j.spi.LocationAwareLogger;

/** Takes the secrets out of a message before any appender sees it. */
final class RedactingLogger extends LegacyAbstractLogger {
  private static final long serialVersionUID = 1L;

  private final transient Logger real;

  /** gRPC's handlers dump frames in hexadecimal, where no search finds a job's settings. */
  private final boolean dumpsFrames;

  RedactingLogger(Logger real) {
    this.real = real;
    this.name = real.getName();
    this.dumpsFrames = name.matches(".*grpc\\.netty\\.Netty\\w+Handler");
  }

  @Override
  public boolean isTraceEnabled() {
    return !dumpsFrames && real.isTraceEnabled();
  }

  @Override
  public boolean isDebugEnabled() {
    return !dumpsFrames && real.isDebugEnabled();
  }

  @Override
  public boolean isInfoEnabled() {
    return real.isInfoEnabled();
  }

  @Override
  public boolean isWarnEnabled() {
    return real.isWarnEnabled();
  }

  @Override
  public boolean isErrorEnabled() {
    return real.isErrorEnabled();
  }

  @Override
  protected String getFullyQualifiedCallerName() {
    return AbstractLogger.class.getName();
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      @Nullable String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable failure) {
    String message =
        Secrets.redactLog(String.valueOf(MessageFormatter.basicArrayFormat(pattern, arguments)));
    Throwable shown = failure;
    if (failure != null) {
      StringWriter trace = new StringWriter();
      failure.printStackTrace(new PrintWriter(trace));
      String safe = Secrets.redactLog(trace.toString());
      if (!safe.equals(trace.toString())) {
        message += System.lineSeparator() + safe.stripTrailing();
        shown = null;
      }
    }
    if (real instanceof LocationAwareLogger located) {
      located.log(marker, getFullyQualifiedCallerName(), level.toInt(), message, null, shown);
    } else {
      real.atLevel(level).setCause(shown).log(message);
    }
  }
}
