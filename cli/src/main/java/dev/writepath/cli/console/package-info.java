/** What every command shares: the standard streams, exit codes, JSON and Ctrl-C. */
@NullMarked
package dev.writepath.cli.console;

import org.jspecify.annotations.NullMarked;
