package dev.writepath.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * How a plan spells a path. A place in the output is relative to it, so that the folder can be
 * moved, and the output itself is the empty place. Any other is absolute, in the same store.
 */
final class PlanPaths {
  static final String OUTPUT = "";

  private PlanPaths() {}

  static String child(String folder, String name) {
    return folder.isEmpty() ? name : folder + "/" + name;
  }

  static String parent(String place) {
    return place.substring(0, Math.max(0, place.lastIndexOf('/')));
  }

  static String name(String place) {
    return place.substring(place.lastIndexOf('/') + 1);
  }

  static boolean isOutside(String place) {
    return place.startsWith("/");
  }

  static boolean isWithin(String place, String folder) {
    return place.equals(folder) || place.startsWith(folder + "/");
  }

  /** The folders that lead to {@code place}, nearest first, short of the output or the root. */
  static List<String> ancestors(String place) {
    List<String> folders = new ArrayList<>();
    for (String up = parent(place); !up.isEmpty(); up = parent(up)) {
      folders.add(up);
    }
    return folders;
  }

  /** Whether every step of {@code place} leads down. */
  static boolean isPlain(String place) {
    return Stream.of(place.substring(isOutside(place) ? 1 : 0).split("/", -1))
        .noneMatch(step -> step.isEmpty() || step.equals(".") || step.equals(".."));
  }
}
