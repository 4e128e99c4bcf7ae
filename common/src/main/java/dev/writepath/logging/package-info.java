/** Keeps Log4j from starting in a process that has nothing to log. */
@NullMarked
package dev.writepath.logging;

import org.jspecify.annotations.NullMarked;
