package dev.writepath.executor.writer;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.table.DelayedCommitProtocol;
import dev.writepath.job.TaskContext;
import java.util.Optional;
import org.apache.hadoop.mapreduce.TaskAttemptContext;

/**
 * One attempt, as the commit protocol, Hadoop and the executor each know it.
 *
 * @param protocol the attempt's own copy
 * @param table the same protocol, if it writes a table and so needs each file's metrics
 */
public record WriteAttempt(
    FileCommitProtocol protocol,
    TaskAttemptContext hadoopContext,
    TaskContext context,
    Optional<DelayedCommitProtocol> table) {}
