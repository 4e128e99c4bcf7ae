/**
 * The process that runs tasks: it dials its driver, does as it is told, and ends with the stream.
 *
 * <p>One thread handles the driver's messages and sends heartbeats; each attempt has a thread of
 * its own. Start at {@link Executor}.
 */
@NullMarked
package dev.writepath.executor;

import org.jspecify.annotations.NullMarked;
