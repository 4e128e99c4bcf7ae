/**
 * Rewrites numbers, dates and booleans from a local notation, such as {@code 1.234,5}, to the
 * standard one.
 */
@NullMarked
package dev.writepath.format.value.notation;

import org.jspecify.annotations.NullMarked;
