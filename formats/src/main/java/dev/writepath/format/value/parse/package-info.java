/**
 * Parses a value's text into a column. Start at {@link
 * dev.writepath.format.value.parse.ValueParser}.
 */
@NullMarked
package dev.writepath.format.value.parse;

import org.jspecify.annotations.NullMarked;
