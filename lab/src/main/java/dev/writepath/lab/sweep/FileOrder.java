package dev.writepath.lab.sweep;

import dev.writepath.event.Call;
import dev.writepath.lab.text.Ids;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileStatus;

/**
 * Orders files whose names differ only in a random id, by when a trial first named them. Left to
 * their ids, the files of two jobs would change places from one replay to the next.
 */
final class FileOrder {
  private final Map<String, Integer> ranks = new HashMap<>();

  synchronized void note(Call call) {
    for (String argument : List.of(Call.PATH, Call.TARGET)) {
      for (String name : call.argument(argument).split("/", -1)) {
        ranks.putIfAbsent(name, ranks.size());
      }
    }
  }

  /** Text that sorts the last name of a path by its fixed parts, and then by age. */
  synchronized String keyOf(String path) {
    String name = path.substring(path.lastIndexOf('/') + 1);
    return "%s %09d"
        .formatted(Ids.starredWithCounters(name), ranks.getOrDefault(name, ranks.size()));
  }

  /**
   * Sorts a reply that is a listing. No store promises an order, so a protocol cannot depend on
   * one.
   */
  <T> T sort(T reply) {
    if (reply instanceof FileStatus[] listing) {
      Arrays.sort(listing, Comparator.comparing(status -> keyOf(status.getPath().getName())));
    }
    return reply;
  }
}
