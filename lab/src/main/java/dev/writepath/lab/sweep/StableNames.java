package dev.writepath.lab.sweep;

import dev.writepath.event.Call;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.lab.text.Ids;
import dev.writepath.lab.verdict.TrialFolders;
import java.util.List;
import java.util.Locale;
import org.apache.hadoop.fs.Path;

/** Spells things the same way in every run, whatever ids the run was given. */
final class StableNames {

  private StableNames() {}

  /** A constant as a part of an id, such as {@code driver-dies}. */
  static String of(Enum<?> constant) {
    return constant.name().toLowerCase(Locale.ROOT).replace('_', '-');
  }

  /** Such as {@code commitTask of task 1.0: rename out/a to out/b}, with paths from a folder. */
  static String of(Call call, TrialFolders place) {
    AttemptId attempt = call.actor().attempt();
    Step within = call.within();
    String who = attempt == null ? "the driver" : "task " + attempt;
    String target = call.argument(Call.TARGET);
    return "%s: %s %s%s"
        .formatted(
            within == null ? who : within.label() + " of " + who,
            call.step().label(),
            shorten(call.argument(Call.PATH), place),
            target.isEmpty() ? "" : " to " + shorten(target, place));
  }

  private static String shorten(String path, TrialFolders place) {
    // Folders that all trials share, such as a committer's staging folder, are two levels up.
    for (Path folder :
        List.of(place.folder(), place.scratch(), place.scratch().getParent().getParent())) {
      String root = folder.toUri().getPath();
      int start = path.indexOf(root);
      if (start >= 0) {
        String rest = path.substring(start + root.length());
        return rest.isEmpty() ? "." : Ids.starredWithCounters(rest.substring(1));
      }
    }
    return Ids.starredWithCounters(path);
  }
}
