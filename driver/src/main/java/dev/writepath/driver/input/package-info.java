/**
 * Turns a request's inputs into tasks: lists the files, settles their schema, cuts them into splits
 * and packs those by Spark's rules. Start at {@link InputPlanner}.
 */
@NullMarked
package dev.writepath.driver.input;

import org.jspecify.annotations.NullMarked;
