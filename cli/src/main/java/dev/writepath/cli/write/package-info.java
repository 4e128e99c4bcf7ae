/**
 * The commands that write: {@code write}, {@code stream} and {@code transaction}, with {@code
 * protocols}.
 */
@NullMarked
package dev.writepath.cli.write;

import org.jspecify.annotations.NullMarked;
