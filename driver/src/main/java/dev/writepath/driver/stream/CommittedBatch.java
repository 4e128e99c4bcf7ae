package dev.writepath.driver.stream;

import dev.writepath.job.WriteResult;

/**
 * A micro-batch that readers of the output can see.
 *
 * @param id counts from 0 over the life of the checkpoint
 */
public record CommittedBatch(long id, int inputFiles, WriteResult result) {}
