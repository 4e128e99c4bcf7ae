package dev.writepath.demo;

import java.nio.file.Path;
import java.util.List;

/**
 * One step of a lesson, told while the run is held at it.
 *
 * @param tree the output folder as lines of text, with what has changed since the last step marked
 * @param storeCalls the calls that made those changes, such as {@code 2 rename}
 * @param seen the rows that a reader sees
 */
public record LessonStep(
    String heading,
    String text,
    Path folder,
    List<String> tree,
    List<String> storeCalls,
    List<String> seen) {
  /** What a reader sees, as a sentence. */
  public String readerSees() {
    return "A reader sees %s.".formatted(Words.rows(seen));
  }
}
