/**
 * Hadoop file systems: a local one that never forks, and the point where store calls are observed.
 *
 * <p>This package imports only the JDK, Hadoop and SLF4J, so that it can run inside Spark.
 */
@NullMarked
package dev.writepath.store;

import org.jspecify.annotations.NullMarked;
