/**
 * Turns files that arrive in a folder into micro-batches, and writes each file exactly once.
 *
 * <p>Two facts carry that promise: the checkpoint names a batch's files before the batch runs, and
 * the sink alone says whether a batch is committed. Everything runs on the caller's thread. Start
 * at {@link MicroBatchExecution}.
 */
@NullMarked
package dev.writepath.driver.stream;

import org.jspecify.annotations.NullMarked;
