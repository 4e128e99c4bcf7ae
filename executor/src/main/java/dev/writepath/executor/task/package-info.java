/** What an attempt does: read its splits, and write them under the job's commit protocol. */
@NullMarked
package dev.writepath.executor.task;

import org.jspecify.annotations.NullMarked;
