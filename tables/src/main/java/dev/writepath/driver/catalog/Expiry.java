package dev.writepath.driver.catalog;

import java.util.List;

/**
 * What an expiry of snapshots removed or, in a dry run, would remove.
 *
 * @param snapshots their ids, oldest first
 * @param files the data files, manifests and other files that only those snapshots named
 * @param logEntries how many files of {@code catalog.log}
 */
public record Expiry(List<Long> snapshots, List<String> files, int logEntries) {}
