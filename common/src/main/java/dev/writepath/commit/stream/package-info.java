/**
 * How a stream commits: tasks write files in their final place, and a batch becomes part of the
 * output when one file in {@code _spark_metadata} names them.
 *
 * <p>The log is in Spark's format, so each reads the other's. Start at {@link
 * ManifestFileCommitProtocol}.
 */
@NullMarked
package dev.writepath.commit.stream;

import org.jspecify.annotations.NullMarked;
