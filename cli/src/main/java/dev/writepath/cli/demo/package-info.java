/** The command {@code demo}. */
@NullMarked
package dev.writepath.cli.demo;

import org.jspecify.annotations.NullMarked;
