/** The commands that need no executor: {@code cat}, {@code history} and {@code recover}. */
@NullMarked
package dev.writepath.cli.inspect;

import org.jspecify.annotations.NullMarked;
