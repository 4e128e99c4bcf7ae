/**
 * Spark's protocols over Hadoop's real output committers.
 *
 * <p>They do what Spark's do, including what can lose data; each such place is marked "Hazard".
 * Start at {@link HadoopMapReduceCommitProtocol}.
 */
@NullMarked
package dev.writepath.commit.hadoop;

import org.jspecify.annotations.NullMarked;
