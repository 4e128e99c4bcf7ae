package dev.writepath.executor.writer;

import dev.writepath.commit.TaskCommitMessage;
import java.util.Set;

/** What a committed attempt tells the driver: the protocol's message, and what it wrote. */
public record WriteTaskResult(
    TaskCommitMessage message, long rows, long files, long bytes, Set<String> updatedPartitions) {}
