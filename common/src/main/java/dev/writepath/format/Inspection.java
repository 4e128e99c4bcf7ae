package dev.writepath.format;

import dev.writepath.data.StructType;
import java.util.List;

/**
 * What a look at the input settled.
 *
 * @param files one split per file, covering all of it
 * @param warnings what the user should hear about it, a sentence each
 * @param detected what was found out and not given, a short phrase each, such as "delimiter ;"
 */
public record Inspection(
    StructType schema, List<FileSplit> files, List<String> warnings, List<String> detected) {
  public Inspection(StructType schema, List<FileSplit> files, List<String> warnings) {
    this(schema, files, warnings, List.of());
  }
}
