package dev.writepath.journal;

import dev.writepath.store.Durability;
import dev.writepath.store.IoRunnable;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * What a job asks of its commit.
 *
 * @param staging where its tasks wrote
 * @param files from each staged file that the driver accepted to its destination
 * @param replaced folders in which nothing old may remain
 * @param removed single files that go
 * @param marksSuccess whether to write {@code _SUCCESS}
 * @param mustBeFirst whether to refuse an output that already holds something
 * @param check runs in each round, once every other round is resolved, and refuses by throwing
 * @param durability has begun to sync the files of the tasks that ended early
 */
record Change(
    Staging staging,
    Map<Path, Path> files,
    Set<Path> replaced,
    Set<Path> removed,
    boolean marksSuccess,
    boolean mustBeFirst,
    IoRunnable check,
    Durability durability) {}
