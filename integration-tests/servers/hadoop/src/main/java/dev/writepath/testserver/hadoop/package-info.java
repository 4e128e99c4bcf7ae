/** Hadoop's mini clusters as a process that a test starts. */
@NullMarked
package dev.writepath.testserver.hadoop;

import org.jspecify.annotations.NullMarked;
