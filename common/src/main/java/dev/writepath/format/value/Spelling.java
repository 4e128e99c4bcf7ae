package dev.writepath.format.value;

import dev.writepath.job.Options;
import java.util.List;

/** How one column spells its values. */
public record Spelling(List<String> nullWords) {
  static final Spelling PLAIN = new Spelling(List.of());

  static Spelling of(Options options, String column) {
    return options
        .find("writepath.nullWords." + column)
        .map(words -> new Spelling(List.of(words.split(" "))))
        .orElse(PLAIN);
  }
}
