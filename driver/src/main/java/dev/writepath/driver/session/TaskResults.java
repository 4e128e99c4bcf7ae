package dev.writepath.driver.session;

import dev.writepath.commit.TaskCommitMessage;
import dev.writepath.job.WriteResult;
import java.util.List;
import java.util.Set;

/**
 * What the accepted attempts of a job sent back.
 *
 * @param messages one for each task, in task order
 * @param updatedPartitions the folders under the output that got files, such as {@code a=1/b=x}
 */
public record TaskResults(
    List<TaskCommitMessage> messages, Set<String> updatedPartitions, WriteResult.Written written) {}
