/** The command {@code executor}, which joins a driver on another machine. */
@NullMarked
package dev.writepath.cli.executor;

import org.jspecify.annotations.NullMarked;
