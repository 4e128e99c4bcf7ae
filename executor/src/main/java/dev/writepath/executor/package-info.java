/**
 * The process that runs tasks: it connects to its driver, and exits when the stream ends.
 *
 * <p>One thread handles the driver's messages and sends heartbeats; each attempt has a thread of
 * its own. Start at {@link Executor}.
 */
@NullMarked
package dev.writepath.executor;

import org.jspecify.annotations.NullMarked;
