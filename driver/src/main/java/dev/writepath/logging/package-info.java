/**
 * Sets up the command line's logging from its files, and keeps Log4j from starting in a process
 * that has nothing to log. Start at {@link dev.writepath.logging.DeferredLogging}.
 */
@NullMarked
package dev.writepath.logging;

import org.jspecify.annotations.NullMarked;
