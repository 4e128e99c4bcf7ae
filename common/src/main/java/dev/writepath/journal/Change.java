package dev.writepath.journal;

import java.util.Map;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/**
 * What a job asks of its commit.
 *
 * @param staging where its tasks wrote
 * @param files from each staged file that the driver accepted to its destination
 * @param replaced folders in which nothing old may remain
 * @param marksSuccess whether to write {@code _SUCCESS}
 * @param mustBeFirst whether to refuse an output that already holds something
 */
public record Change(
    Staging staging,
    Map<Path, Path> files,
    Set<Path> replaced,
    boolean marksSuccess,
    boolean mustBeFirst) {}
