package dev.writepath.layout;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.GlobExpander;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/**
 * An input with wildcards, cut in two before the first name that has one.
 *
 * @param prefix the folder under which every match lies
 * @param pattern the rest, such as {@code shop={a,b}/part-?.csv}
 */
public record Glob(Path prefix, String pattern) {
  private static final Pattern FIRST_WILDCARD =
      Pattern.compile("/([^/]*[*?\\[{].*)", Pattern.DOTALL);

  /**
   * Empty if the qualified path {@code input} has no wildcard.
   *
   * @throws WriteException if its brackets or braces are not closed
   */
  public static Optional<Glob> of(Path input) {
    String text = input.toUri().getPath();
    Matcher wildcard = FIRST_WILDCARD.matcher(text);
    if (!wildcard.find()) {
      return Optional.empty();
    }
    try {
      GlobPattern.compile(text);
    } catch (RuntimeException e) {
      throw Condition.PATH_NOT_FOUND.error(
          e,
          "The input %s does not exist, and is no valid glob. Check its spelling.",
          Locations.show(input));
    }
    Path prefix = new Path(input, new Path(null, null, text.substring(0, wildcard.start(1))));
    return Optional.of(new Glob(prefix, wildcard.group(1)));
  }

  /**
   * Whether a file at {@code file}, which need not exist, would be matched or lie in a matched
   * folder, where readers see it. Links in the prefix and in the file's path are followed.
   */
  public boolean covers(Path file) throws IOException {
    return coversBelow(prefix, file) || coversBelow(Locations.real(prefix), Locations.real(file));
  }

  /** The prefix as {@code match} spells it, since a store may qualify its paths in another way. */
  public Path prefixOf(Path match) {
    Path folder = match;
    while (folder.depth() > prefix.depth()) {
      folder = folder.getParent();
    }
    return folder;
  }

  private boolean coversBelow(Path folder, Path file) throws IOException {
    if (!Locations.isWithin(file, folder)) {
      return false;
    }
    List<String> all = List.of(file.toUri().getPath().substring(1).split("/", -1));
    List<String> names = all.subList(folder.depth(), all.size());
    // A wildcard matches within one name, so braces that span names are spelled out first.
    for (String alternative : GlobExpander.expand(pattern)) {
      if (covers(List.of(alternative.split("/", -1)), names)) {
        return true;
      }
    }
    return false;
  }

  private static boolean covers(List<String> patterns, List<String> names) {
    if (names.size() < patterns.size()) {
      return false;
    }
    for (int i = 0; i < patterns.size(); i++) {
      if (!new GlobPattern(patterns.get(i)).matches(names.get(i))) {
        return false;
      }
    }
    return names.stream().skip(patterns.size() - 1L).allMatch(Folders::isVisible);
  }
}
