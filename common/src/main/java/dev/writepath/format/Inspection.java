package dev.writepath.format;

import dev.writepath.data.StructType;
import java.util.List;

/**
 * What a look at the input settled.
 *
 * @param files one split per file, covering all of it
 * @param warnings what the user should hear about it, a sentence each
 */
public record Inspection(StructType schema, List<FileSplit> files, List<String> warnings) {}
