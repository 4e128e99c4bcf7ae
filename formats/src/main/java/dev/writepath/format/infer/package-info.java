/**
 * Finds the types of columns that are spelt out as text, by looking at every value.
 *
 * <p>A column gets a type only if that type keeps each of its values, so the write that follows
 * meets none that does not fit. Evidence only accumulates, which makes the result the same however
 * the input is split. Start at {@link TypeSurvey}.
 */
@NullMarked
package dev.writepath.format.infer;

import dev.writepath.format.TypeSurvey;
import org.jspecify.annotations.NullMarked;
