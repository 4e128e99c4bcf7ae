package dev.writepath.driver.input;

import java.util.Optional;
import java.util.Set;

/**
 * How an input's columns came by their types.
 *
 * @param untyped the paths of those that have no values, and so fit any type
 * @param inferred the names of those whose type was inferred from their text
 * @param sampled present if the write has yet to check those types
 */
public record Typing(Set<String> untyped, Set<String> inferred, Optional<SampledTypes> sampled) {
  /** Every type was declared, or is stored. */
  public static final Typing GIVEN = new Typing(Set.of(), Set.of(), Optional.empty());
}
