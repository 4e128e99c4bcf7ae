package dev.writepath.commit.hadoop;

import dev.writepath.commit.TaskCommitMessage;
import java.io.Serializable;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;

/**
 * What attempts left in the staging folder for the driver to move: the payload of {@link
 * HadoopMapReduceCommitProtocol}'s messages.
 *
 * @param absolutePathFiles from each staged file to its place outside the output
 * @param partitions the folders that a dynamic overwrite replaces; otherwise empty
 */
public record StagedFiles(Map<String, String> absolutePathFiles, Set<String> partitions)
    implements Serializable {
  public StagedFiles {
    absolutePathFiles = Collections.unmodifiableMap(new LinkedHashMap<>(absolutePathFiles));
    partitions = Collections.unmodifiableSet(new LinkedHashSet<>(partitions));
  }

  /** All that a job's tasks staged. */
  static StagedFiles union(List<TaskCommitMessage> messages) {
    Map<String, String> files = new LinkedHashMap<>();
    Set<String> partitions = new LinkedHashSet<>();
    for (TaskCommitMessage message : messages) {
      StagedFiles staged = message.payload(StagedFiles.class);
      files.putAll(staged.absolutePathFiles);
      partitions.addAll(staged.partitions);
    }
    return new StagedFiles(files, partitions);
  }

  /** Reads as Spark's pair does: {@code (Map(),Set(p=0, p=1))}. */
  @Override
  public String toString() {
    return "(" + scalaText(absolutePathFiles) + "," + scalaText(partitions) + ")";
  }

  static String scalaText(Map<?, ?> map) {
    StringJoiner text = new StringJoiner(", ", "Map(", ")");
    map.forEach((key, value) -> text.add(key + " -> " + value));
    return text.toString();
  }

  static String scalaText(Set<?> set) {
    return set.stream().map(String::valueOf).collect(Collectors.joining(", ", "Set(", ")"));
  }
}
