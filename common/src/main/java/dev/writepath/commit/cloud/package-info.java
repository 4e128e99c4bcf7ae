/** Spark's bridge to Hadoop's newer committers: the manifest committer and those of S3A. */
@NullMarked
package dev.writepath.commit.cloud;

import org.jspecify.annotations.NullMarked;
