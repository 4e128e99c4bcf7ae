package dev.writepath.driver.stream;

import static java.util.Objects.requireNonNull;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Which files each batch took.
 *
 * <p>{@code offsets/7} is written before batch 7 runs. If its files change before it commits,
 * {@code offsets/7.1} supersedes it. {@code sources/99} sums up all batches to 99, so that a start
 * reads few files however old the stream is. It too is superseded, when files are renamed or
 * touched.
 */
final class OffsetLog {
  private static final int BATCHES_PER_SUMMARY = 100;
  private static final Pattern NAME = Pattern.compile("(\\d{1,18})(?:\\.(\\d{1,9}))?");

  private final FileSystem fs;
  private final CheckpointFiles files;
  private final Path folder;
  private final Path offsets;
  private final Path sources;
  private final Map<String, SourceFile> taken = new LinkedHashMap<>();
  private @Nullable BatchPlan lastCommitted;
  private @Nullable BatchPlan pending;
  private int nextRevision;
  private long summedUpTo = -1;
  private int summaryRevision;

  OffsetLog(FileSystem fs, Path folder) throws IOException {
    this.fs = fs;
    this.files = new CheckpointFiles(fs);
    this.folder = folder;
    this.offsets = new Path(folder, "offsets");
    this.sources = new Path(folder, "sources");
    NavigableMap<Long, Integer> summaries = lastRevisions(sources);
    if (!summaries.isEmpty()) {
      summedUpTo = summaries.lastKey();
      summaryRevision = summaries.lastEntry().getValue();
      pending = files.readPlan(file(sources, summedUpTo, summaryRevision));
      markCommitted();
    }
    for (var batch : lastRevisions(offsets).tailMap(summedUpTo, false).entrySet()) {
      // A batch is planned only once the one before it is committed.
      markCommitted();
      if (batch.getKey() != nextBatch()) {
        throw CheckpointFiles.damaged(file(offsets, nextBatch(), 0), null);
      }
      pending = files.readPlan(file(offsets, batch.getKey(), batch.getValue()));
      nextRevision = batch.getValue() + 1;
    }
  }

  /** Learns from the sink whether the last plan was carried out, and refuses any other answer. */
  void resumeAt(OptionalLong latestInSink) {
    long latest = latestInSink.orElse(-1);
    if (latest == nextBatch()) {
      markCommitted();
    }
    if (latest != nextBatch() - 1) {
      throw Condition.INVALID_CHECKPOINT.error(
          "The checkpoint %s records %d committed batches, but the output has %d: part of one of"
              + " them was deleted or replaced, and going on would lose or repeat rows. Restore"
              + " it, or start again with a new checkpoint and a new output.",
          Locations.show(folder), nextBatch(), latest + 1);
    }
  }

  /** The first batch that is not committed. */
  long nextBatch() {
    return lastCommitted == null ? 0 : lastCommitted.batchId() + 1;
  }

  Optional<BatchPlan> lastCommitted() {
    return Optional.ofNullable(lastCommitted);
  }

  /** The plan of {@link #nextBatch}, if it was begun. */
  Optional<BatchPlan> pending() {
    return Optional.ofNullable(pending);
  }

  /** The file as it was when a committed batch took it, if one did. */
  Optional<SourceFile> taken(Path file) {
    return Optional.ofNullable(taken.get(file.toString()));
  }

  /** Every file that a committed batch took. */
  Collection<SourceFile> taken() {
    return Collections.unmodifiableCollection(taken.values());
  }

  /** Records the plan of {@link #nextBatch}. Of two streams that try, one is refused. */
  void plan(BatchPlan plan) throws IOException {
    if (!plan.equals(pending)) {
      if (!files.putPlan(file(offsets, plan.batchId(), nextRevision), plan)) {
        throw CheckpointLock.inUse(folder);
      }
      pending = plan;
      nextRevision++;
    }
  }

  /** Notes that the sink has the pending batch. Nothing is stored, since the sink can tell. */
  void markCommitted() {
    if (pending != null) {
      pending.files().forEach(file -> taken.put(file.path(), file));
      lastCommitted = pending;
      pending = null;
      nextRevision = 0;
    }
  }

  /** Records that committed files have other names or stamps now, or that their names are free. */
  void correct(Collection<SourceFile> corrections) throws IOException {
    if (!corrections.isEmpty()) {
      corrections.forEach(file -> taken.put(file.path(), file));
      sumUp(requireNonNull(lastCommitted));
    }
  }

  void sumUpIfDue() throws IOException {
    BatchPlan last = lastCommitted;
    if (last != null && last.batchId() - summedUpTo >= BATCHES_PER_SUMMARY) {
      sumUp(last);
    }
  }

  private void sumUp(BatchPlan last) throws IOException {
    summaryRevision = last.batchId() == summedUpTo ? summaryRevision + 1 : 0;
    summedUpTo = last.batchId();
    BatchPlan all =
        new BatchPlan(
            summedUpTo,
            last.schema(),
            last.declaredSchema(),
            last.notations(),
            List.copyOf(taken.values()));
    if (!files.putPlan(file(sources, summedUpTo, summaryRevision), all)) {
      throw CheckpointLock.inUse(folder);
    }
    deleteBefore(offsets, 0);
    deleteBefore(sources, summaryRevision);
  }

  /** Deletes the files that come before this revision of the last batch that is summed up. */
  private void deleteBefore(Path parent, int revision) throws IOException {
    for (FileStatus file : Folders.list(fs, parent)) {
      Matcher name = NAME.matcher(file.getPath().getName());
      if (name.matches()) {
        long batchId = Long.parseLong(name.group(1));
        if (batchId < summedUpTo || (batchId == summedUpTo && revisionOf(name) < revision)) {
          fs.delete(file.getPath(), false);
        }
      }
    }
  }

  private static int revisionOf(Matcher name) {
    return name.group(2) == null ? 0 : Integer.parseInt(name.group(2));
  }

  private NavigableMap<Long, Integer> lastRevisions(Path parent) throws IOException {
    NavigableMap<Long, Integer> revisions = new TreeMap<>();
    for (FileStatus file : Folders.list(fs, parent)) {
      Matcher name = NAME.matcher(file.getPath().getName());
      if (name.matches()) {
        revisions.merge(Long.parseLong(name.group(1)), revisionOf(name), Math::max);
      }
    }
    return revisions;
  }

  private static Path file(Path parent, long batchId, int revision) {
    return new Path(parent, batchId + (revision == 0 ? "" : "." + revision));
  }
}
