package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.proto.InputSpec;
import dev.writepath.proto.TaskSpec;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A job's input, ready to hand out.
 *
 * @param sources what the user named and every file found there, which an overwrite must spare
 * @param tasks never empty
 */
public record Input(
    StructType schema, InputSpec spec, List<TaskSpec> tasks, List<Path> sources, long bytes) {}
