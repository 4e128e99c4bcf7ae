/**
 * Puts a fault at every store call of a write, or draws several from a seed.
 *
 * <p>The flow, the scheduler and the executor are the production ones, all in this JVM. A run makes
 * its store calls one at a time and in a fixed order, so a number is enough to name a call. Start
 * at {@link dev.writepath.lab.sweep.Sweep}.
 */
@NullMarked
package dev.writepath.lab.sweep;

import org.jspecify.annotations.NullMarked;
