/**
 * Puts an output folder in order after jobs have crashed in it. Needs no executors. Start at {@link
 * dev.writepath.driver.recovery.Recovery}.
 */
@NullMarked
package dev.writepath.driver.recovery;

import org.jspecify.annotations.NullMarked;
