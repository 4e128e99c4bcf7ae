/**
 * The scratch files between the two stages of a write that gathers its rows.
 *
 * <p>Each attempt of the first stage writes one file of blocks. A block holds rows of one partition
 * and bucket, as compressed column vectors. The file has no index: the attempt reports its blocks
 * to the driver, which names them to the second stage. No file outlives its job, so the format has
 * no version. Start at {@link ShuffleWriter}.
 */
@NullMarked
package dev.writepath.executor.shuffle;

import org.jspecify.annotations.NullMarked;
