/**
 * The vocabulary of a write that driver and executors share: settings, options, ids and errors.
 *
 * <p>Every error meant for a user is a {@link WriteException} under a {@link Condition}.
 */
@NullMarked
package dev.writepath.job;

import org.jspecify.annotations.NullMarked;
