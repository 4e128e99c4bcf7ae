package dev.writepath.executor.writer;

import dev.writepath.commit.TaskCommitMessage;

/** What a committed attempt tells the driver: the protocol's message, and how much it wrote. */
public record WriteTaskResult(TaskCommitMessage message, long rows, long files, long bytes) {}
