package dev.writepath.driver.catalog;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * The name of a table. Each part becomes a folder of the warehouse, so it holds only letters,
 * digits, underscores and hyphens. Case matters.
 */
public record Identifier(List<String> namespace, String name) implements Comparable<Identifier> {
  private static final String PREFIX = "table:";
  private static final Pattern PART = Pattern.compile("[\\p{L}\\p{M}\\p{N}_-]+");

  /** The width of the catalog's columns. */
  private static final int LONGEST = 255;

  public Identifier {
    namespace = List.copyOf(namespace);
    String joined = String.join(".", namespace);
    String whole = namespace.isEmpty() ? name : joined + "." + name;
    if (namespace.isEmpty()) {
      throw invalid(whole, "it has no namespace. Write table:NAMESPACE.NAME");
    }
    if (!PART.matcher(name).matches() || !namespace.stream().allMatch(PART.asMatchPredicate())) {
      throw invalid(whole, "use only letters, digits, _ and - in each part, and leave none empty");
    }
    if (joined.length() > LONGEST || name.length() > LONGEST) {
      throw invalid(whole, "keep namespace and name within %d characters each".formatted(LONGEST));
    }
  }

  /** Whether an input or output names a table, and not a path. */
  public static boolean isTable(String location) {
    return location.startsWith(PREFIX);
  }

  /** Reads {@code table:NS.NAME}. A namespace may have several levels. */
  public static Identifier parse(String location) {
    if (!isTable(location)) {
      throw invalid(location, "write table:NAMESPACE.NAME");
    }
    List<String> parts = List.of(location.substring(PREFIX.length()).split("\\.", -1));
    return new Identifier(parts.subList(0, parts.size() - 1), parts.get(parts.size() - 1));
  }

  /** The text that {@link #parse} reads back. */
  public String location() {
    return PREFIX + this;
  }

  @Override
  public int compareTo(Identifier other) {
    return toString().compareTo(other.toString());
  }

  @Override
  public String toString() {
    return String.join(".", namespace) + "." + name;
  }

  private static WriteException invalid(String text, String remedy) {
    return Condition.INVALID_IDENTIFIER.error("'%s' cannot name a table: %s.", text, remedy);
  }
}
