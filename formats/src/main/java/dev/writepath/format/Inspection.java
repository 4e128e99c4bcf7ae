package dev.writepath.format;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a look at the input settled.
 *
 * @param files one split per file, covering all of it
 * @param warnings what the user should hear about it, a sentence each
 * @param detected what was found out and not given, a short phrase each, such as "delimiter ;"
 * @param untyped the parts of {@code schema} to which no file gives a type, so that they can be
 *     read as any: paths of {@link Field#quotedName}s, such as {@code note}, {@code address.zip},
 *     {@code tags.element} and {@code prices.value}
 * @param absence if no file has some declared column, sentences that name it and those there are.
 *     It is read as nulls, unless the caller refuses the input.
 */
public record Inspection(
    StructType schema,
    List<FileSplit> files,
    List<String> warnings,
    List<String> detected,
    Set<String> untyped,
    Optional<String> absence) {
  public Inspection(
      StructType schema, List<FileSplit> files, List<String> warnings, List<String> detected) {
    this(schema, files, warnings, detected, Set.of(), Optional.empty());
  }
}
