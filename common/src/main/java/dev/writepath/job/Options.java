package dev.writepath.job;

import java.time.ZoneId;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.commons.text.similarity.LevenshteinDistance;
import org.jspecify.annotations.Nullable;

/** A reader's or a writer's options. As in Spark, their names ignore case. */
public final class Options {
  public static final Options NONE = new Options(Map.of());

  private static final Setting<ZoneId> TIME_ZONE =
      new Setting<>("timeZone", "", Settings::parseZone);

  private final SortedMap<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

  private Options(Map<String, String> values) {
    this.values.putAll(values);
  }

  public static Options of(Map<String, String> values) {
    return new Options(values);
  }

  /**
   * The value given for an option, or its default.
   *
   * @throws WriteException if the value given is not one that the option takes
   */
  public <T> T get(Setting<T> option) {
    return option.parse(values.get(option.key()), "option", Condition.INVALID_OPTION_VALUE);
  }

  /** The value given for an option, or else that of the setting that stands behind it. */
  public <T> T get(Setting<T> option, Settings settings, Setting<T> fallback) {
    return values.containsKey(option.key()) ? get(option) : settings.get(fallback);
  }

  /** The text given for {@code name}, if any was. */
  public Optional<String> find(String name) {
    return Optional.ofNullable(values.get(name));
  }

  /** The option {@code timeZone}, or else the session's zone. */
  public ZoneId timeZone(Settings settings) {
    return get(TIME_ZONE, settings, Settings.TIME_ZONE);
  }

  /**
   * Warns of each option that is in none of the {@code known} sets, and names the nearest that is.
   * A name with a dot is a Hadoop key, and may be meant for any library.
   */
  @SafeVarargs
  public final void warnOfUnknown(String kind, Consumer<String> warn, Set<String>... known) {
    Set<String> names = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    for (Set<String> some : known) {
      names.addAll(some);
    }
    for (String given : values.keySet()) {
      if (!names.contains(given) && !given.contains(".")) {
        String hint =
            names.stream()
                .min(Comparator.comparing(name -> distance(given, name)))
                .map(nearest -> " Did you mean '" + nearest + "'?")
                .orElse("");
        warn.accept("The %s '%s' is unknown, and has no effect.%s".formatted(kind, given, hint));
      }
    }
  }

  private static int distance(String one, String other) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(one.toLowerCase(Locale.ROOT), other.toLowerCase(Locale.ROOT));
  }

  public Options with(String name, String value) {
    Options changed = new Options(values);
    changed.values.put(name, value);
    return changed;
  }

  public Map<String, String> asMap() {
    return Collections.unmodifiableMap(values);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Options options && values.equals(options.values);
  }

  @Override
  public int hashCode() {
    return List.copyOf(values.values()).hashCode();
  }
}
