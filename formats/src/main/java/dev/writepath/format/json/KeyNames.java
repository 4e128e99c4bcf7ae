package dev.writepath.format.json;

import dev.writepath.format.lines.Excerpt;
import dev.writepath.job.Options;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/**
 * Names the fields for keys that cannot be names themselves: empty ones, and those that repeat
 * another but for case. A new name is like no key at any depth, so it alone leads back to its key.
 */
final class KeyNames {
  private static final String OPTION_PREFIX = "writepath.json.keyOf.";
  private static final int MAX_WARNINGS = 10;

  private final boolean caseSensitive;
  private final Set<String> taken = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
  private final Map<String, String> namesByKey = new LinkedHashMap<>();

  KeyNames(boolean caseSensitive) {
    this.caseSensitive = caseSensitive;
  }

  /** The key that fills the field {@code name}. */
  static String keyOf(String name, Options options) {
    return options.find(OPTION_PREFIX + name).orElse(name);
  }

  /** Keeps new names away from {@code name}. */
  void reserve(String name) {
    taken.add(name);
  }

  /** The names for the keys of one struct. */
  List<String> of(List<String> keys) {
    Set<String> used =
        caseSensitive ? new HashSet<>() : new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    List<String> names = new ArrayList<>();
    for (String key : keys) {
      int position = names.size();
      names.add(
          !key.isEmpty() && used.add(key)
              ? key
              : namesByKey.computeIfAbsent(key, unused -> newName(key, position)));
    }
    return names;
  }

  Options addTo(Options options) {
    Map<String, String> all = new HashMap<>(options.asMap());
    namesByKey.forEach((key, name) -> all.put(OPTION_PREFIX + name, key));
    return Options.of(all);
  }

  List<String> warnings() {
    List<String> warnings = new ArrayList<>();
    namesByKey.entrySet().stream()
        .limit(MAX_WARNINGS)
        .forEach(entry -> warnings.add(warning(entry.getKey(), entry.getValue())));
    if (namesByKey.size() > MAX_WARNINGS) {
      warnings.add(
          "%d more JSON keys are renamed likewise.".formatted(namesByKey.size() - MAX_WARNINGS));
    }
    return warnings;
  }

  private static String warning(String key, String name) {
    return key.isEmpty()
        ? "The empty JSON key is named %s.".formatted(Excerpt.of(name))
        : "The JSON key %s differs from another only in case, and is named %s."
            .formatted(Excerpt.of(key), Excerpt.of(name));
  }

  private String newName(String key, int position) {
    String stem = key.isEmpty() ? "_c" : key + "_";
    // The position makes the first try succeed even among thousands of spellings of one word.
    int number = position;
    while (!taken.add(stem + number)) {
      number++;
    }
    return stem + number;
  }
}
