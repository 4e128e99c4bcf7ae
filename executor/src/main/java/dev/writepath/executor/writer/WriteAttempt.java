package dev.writepath.executor.writer;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.job.TaskContext;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * One attempt, as the commit protocol, Hadoop and the executor each know it.
 *
 * @param protocol the attempt's own copy
 */
public record WriteAttempt(
    FileCommitProtocol protocol, TaskAttemptContext hadoopContext, TaskContext context) {}
