/**
 * What the jobs of one session share, and the bookkeeping that every job flow needs.
 *
 * <p>A flow gets a {@link WriteJob}, which runs its tasks, times its phases, and turns whatever
 * goes wrong into an error that says what state is left.
 */
@NullMarked
package dev.writepath.driver.session;

import org.jspecify.annotations.NullMarked;
