/** The commands {@code chaos} and {@code bench}. */
@NullMarked
package dev.writepath.cli.lab;

import org.jspecify.annotations.NullMarked;
