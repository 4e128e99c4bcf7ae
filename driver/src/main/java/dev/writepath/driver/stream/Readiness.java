package dev.writepath.driver.stream;

import dev.writepath.format.FormatContext;
import dev.writepath.job.Locations;
import dev.writepath.job.Setting;
import dev.writepath.job.StreamRequest;
import dev.writepath.layout.Glob;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/** Tells a file that is complete from one that is still being written, as far as that shows. */
final class Readiness {
  /** How long a watched file must have rested, so that one still being written is left alone. */
  private static final Setting<Duration> SETTLE_TIME =
      Setting.duration("writepath.stream.settleTime", "1s", TimeUnit.MILLISECONDS);

  private static final String MID_ROW_SETTLE_TIME = "writepath.stream.midRowSettleTime";

  /**
   * The suffixes of unfinished downloads and copies. Files that rsync is writing are hidden anyway.
   */
  private static final Pattern UNFINISHED =
      Pattern.compile(
          "(\\.(part|partial|filepart|download|crdownload|opdownload|tmp|temp|gstmp|incomplete"
              + "|inprogress|in-progress|uploading|downloading|aria2|!ut|!qb)|~)$",
          Pattern.CASE_INSENSITIVE);

  private final FileContents contents;
  private final Consumer<String> warn;
  private final boolean availableNow;
  private final long settleMillis;
  private final long midRowMillis;
  private final long startedMillis = System.currentTimeMillis();
  private final int inputDepth;
  private final boolean takesAnyName;
  private boolean waiting;

  Readiness(
      StreamRequest request, FormatContext context, FileContents contents, Consumer<String> warn)
      throws IOException {
    this.contents = contents;
    this.warn = warn;
    this.availableNow = request.availableNow();
    long settle = context.settings().get(SETTLE_TIME).toMillis();
    this.settleMillis = availableNow ? 0 : settle;
    // Wait less under --available-now: a user is waiting, and many whole files lack the last line
    // break.
    this.midRowMillis =
        context
            .settings()
            .get(
                Setting.duration(
                    MID_ROW_SETTLE_TIME, availableNow ? "10s" : "30s", TimeUnit.MILLISECONDS))
            .toMillis();
    Path input = Locations.qualify(request.write().inputs().get(0), context.conf());
    this.inputDepth = Glob.of(input).map(Glob::prefix).orElse(input).depth();
    this.takesAnyName =
        UNFINISHED.matcher(context.options().find("pathGlobFilter").orElse(input.getName())).find()
            && (context.options().find("pathGlobFilter").isPresent() || Glob.of(input).isPresent());
  }

  /** Begins a look at the input. */
  void reset() {
    waiting = false;
  }

  /** Whether the last look found a file for which {@code --available-now} has to look again. */
  boolean isWaiting() {
    return waiting;
  }

  /** Whether a file is named as an unfinished download, or lies in one, as Safari's do. */
  boolean isUnfinished(FileStatus file) {
    for (Path up = file.getPath(); !takesAnyName && up.depth() > inputDepth; up = up.getParent()) {
      boolean isPartition = !up.equals(file.getPath()) && up.getName().contains("=");
      if (!isPartition && UNFINISHED.matcher(up.getName()).find()) {
        if (availableNow || hasRested(file, midRowMillis)) {
          warn.accept(
              "%s is named like an unfinished download, and is not read. If it is complete, rename it."
                  .formatted(Locations.show(up)));
        }
        return true;
      }
    }
    return false;
  }

  boolean isQuiet(ListedFile file) {
    return hasRested(file.status(), settleMillis);
  }

  /**
   * Whether a file that is shorter than it was has stopped there, and is not being copied again.
   */
  boolean hasStalled(ListedFile file) {
    return availableNow || hasRested(file.status(), midRowMillis);
  }

  boolean isReady(ListedFile file) throws IOException {
    if (!isQuiet(file)) {
      return false;
    }
    long now = System.currentTimeMillis();
    if (hasRested(file.status(), midRowMillis) || !contents.endsMidRow(file)) {
      return true;
    }
    String name = Locations.show(file.path());
    if (availableNow && now - startedMillis > midRowMillis) {
      warn.accept("%s is still being written, and is left for the next run.".formatted(name));
    } else {
      waiting = true;
      warn.accept(
          "%s does not end in a line break, so it is read once it has rested for %d s (%s)."
              .formatted(name, TimeUnit.MILLISECONDS.toSeconds(midRowMillis), MID_ROW_SETTLE_TIME));
    }
    return false;
  }

  /** A time far in the future is a wrong clock's, and no sign of writing. */
  private static boolean hasRested(FileStatus file, long millis) {
    return Math.abs(System.currentTimeMillis() - file.getModificationTime()) >= millis;
  }
}
