package dev.writepath.lab.trace;

import dev.writepath.event.Event;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * An event, and what the recorder found when it looked at the store straight afterwards.
 *
 * @param applied whether a store call took effect, which one that threw may have
 * @param contents the rows of a file that was closed
 * @param committed the files that the log or the snapshot named after a call that can change them
 * @param listing the output after a fault that changed files by itself
 */
public record Observation(
    Event event,
    boolean applied,
    Contents contents,
    @Nullable Set<String> committed,
    @Nullable Listing listing) {}
