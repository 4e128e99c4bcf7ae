/** The {@code writepath} command. A subcommand parses, calls a library, and prints. */
@NullMarked
package dev.writepath.cli;

import org.jspecify.annotations.NullMarked;
