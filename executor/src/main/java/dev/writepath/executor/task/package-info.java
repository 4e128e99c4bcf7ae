/**
 * What an attempt does: read its splits, and write them under the job's commit protocol.
 *
 * <p>{@link WriteTasks} turns a job into the {@link TaskRunner} of its flow. Start at {@link
 * FileFormatWriterTask}, which is the task's half of the protocol.
 */
@NullMarked
package dev.writepath.executor.task;

import org.jspecify.annotations.NullMarked;
