package dev.writepath.journal;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * Paths as a plan stores them. A path inside the output is relative to it, so that the folder can
 * be moved, and the output itself is the empty string. Any other path is absolute, in the same
 * store.
 */
final class PlanPaths {
  static final String OUTPUT = "";

  private PlanPaths() {}

  static String child(String folder, String name) {
    return folder.isEmpty() ? name : folder + "/" + name;
  }

  static String parent(String planPath) {
    return planPath.substring(0, Math.max(0, planPath.lastIndexOf('/')));
  }

  static String name(String planPath) {
    return planPath.substring(planPath.lastIndexOf('/') + 1);
  }

  static boolean isOutside(String planPath) {
    return planPath.startsWith("/");
  }

  static boolean isWithin(String planPath, String folder) {
    return planPath.equals(folder) || planPath.startsWith(folder + "/");
  }

  /** The folders that lead to {@code planPath}, nearest first, short of the output or the root. */
  static List<String> ancestors(String planPath) {
    List<String> folders = new ArrayList<>();
    for (String up = parent(planPath); !up.isEmpty(); up = parent(up)) {
      folders.add(up);
    }
    return folders;
  }

  /** Whether {@code planPath} has no empty, {@code .} or {@code ..} segment. */
  static boolean isPlain(String planPath) {
    return Stream.of(planPath.substring(isOutside(planPath) ? 1 : 0).split("/", -1))
        .noneMatch(step -> step.isEmpty() || step.equals(".") || step.equals(".."));
  }
}
