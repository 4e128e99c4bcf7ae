package dev.writepath.event;

import dev.writepath.job.Settings;
import dev.writepath.store.IoCallable;
import java.io.IOException;

/**
 * Stands around every protocol step and store call of a process, on the caller's thread.
 *
 * <p>The classes named in {@code writepath.interceptors} are constructed once in each process, with
 * a {@link Settings} argument or none. Many threads use one instance at once.
 */
public interface Interceptor {
  /** Runs {@code proceed}, or does not, and returns what the caller should see. */
  <T> T intercept(Call call, IoCallable<T> proceed) throws IOException;
}
