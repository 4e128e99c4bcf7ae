/**
 * Commits a job to a plain folder with one atomic decision.
 *
 * <p>Tasks write in the job's {@link dev.writepath.journal.Staging}. The job then takes a {@code
 * Round}: it announces itself, resolves every other round, and decides on a {@code Plan} of files
 * to add and to remove. Nothing that a reader sees changes before that decision, and anyone may
 * carry the plan out after it, any number of times and at once. Start at {@link
 * dev.writepath.journal.Journal}.
 *
 * <p>This package also runs inside Spark, so it uses only the JDK, Hadoop, SLF4J and the store
 * package.
 */
@NullMarked
package dev.writepath.journal;

import org.jspecify.annotations.NullMarked;
