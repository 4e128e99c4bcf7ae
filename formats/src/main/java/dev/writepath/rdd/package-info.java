/**
 * What differs between Hadoop's two APIs when pairs are saved through an {@code OutputFormat}, as
 * Spark saves an RDD. Driver and tasks both use it. Start at {@link HadoopWriteConfigUtil}.
 */
@NullMarked
package dev.writepath.rdd;

import org.jspecify.annotations.NullMarked;
