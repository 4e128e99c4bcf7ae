package dev.writepath.driver.stream;

import static java.util.Objects.requireNonNull;

import dev.writepath.driver.input.InputListing;
import dev.writepath.format.FormatContext;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteException;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Finds the input files that no batch has taken, and hands them out oldest first. */
final class FileStreamSource {
  static final Setting<Integer> MAX_FILES =
      Setting.integer("maxFilesPerTrigger", Integer.MAX_VALUE, 1);
  static final Setting<Long> MAX_BYTES =
      Setting.bytes("maxBytesPerTrigger", Long.toString(Long.MAX_VALUE));

  /** How long a watched file must have rested, so that one still being written is left alone. */
  private static final Setting<Duration> SETTLE_TIME =
      Setting.duration("writepath.stream.settleTime", "1s", TimeUnit.MILLISECONDS);

  private static final Comparator<FileStatus> OLDEST_FIRST =
      Comparator.comparingLong(FileStatus::getModificationTime).thenComparing(FileStatus::getPath);

  private final List<String> inputs;
  private final FormatContext context;
  private final Consumer<String> warn;
  private final boolean availableNow;
  private final int maxFiles;
  private final long maxBytes;
  private final long settleMillis;
  private final Deque<FileStatus> backlog = new ArrayDeque<>();
  private @Nullable InputListing listing;
  private Map<String, FileStatus> present = Map.of();
  private final Set<String> presentAtStart;

  FileStreamSource(StreamRequest request, FormatContext context, Consumer<String> warn)
      throws IOException {
    Options options = context.options();
    this.inputs = request.write().inputs();
    this.context = context;
    this.warn = warn;
    this.availableNow = request.availableNow();
    this.maxFiles = options.get(MAX_FILES);
    this.maxBytes = options.get(MAX_BYTES);
    this.settleMillis = context.settings().get(SETTLE_TIME).toMillis();
    if (options.find(MAX_FILES.key()).isPresent() && options.find(MAX_BYTES.key()).isPresent()) {
      throw new WriteException(
          Condition.INVALID_OPTION_VALUE,
          "%s and %s exclude each other. Give one.".formatted(MAX_FILES.key(), MAX_BYTES.key()));
    }
    list();
    this.presentAtStart = Set.copyOf(present.keySet());
  }

  /** The files of the next batch; none if there is nothing to do. */
  List<FileStatus> next(OffsetLog offsets) throws IOException {
    if (offsets.pending().isPresent()) {
      List<FileStatus> planned = stillThere(offsets.pending().get());
      if (!planned.isEmpty()) {
        return planned;
      }
    }
    List<FileStatus> batch = take();
    if (batch.isEmpty() || !areAsListed(batch)) {
      refill(offsets);
      batch = take();
    }
    return batch;
  }

  /** The listing that {@code batch} came from, cut down to it. */
  InputListing listingOf(List<FileStatus> batch) {
    return requireNonNull(listing).only(batch.stream().map(FileStatus::getPath).toList());
  }

  /** None of an unfinished batch's rows is committed, so its files may be mended or removed. */
  private List<FileStatus> stillThere(BatchPlan plan) {
    List<FileStatus> files = new ArrayList<>();
    for (SourceFile planned : plan.files()) {
      FileStatus file = present.get(planned.path());
      if (file != null) {
        files.add(file);
      } else {
        warn.accept(
            ("%s was part of the unfinished batch %d, and is gone or empty. None of its rows was"
                    + " written. If it comes back, it is read as a new file.")
                .formatted(Locations.show(new Path(planned.path())), plan.batchId()));
      }
    }
    return files;
  }

  /** A file above the byte limit makes a batch of its own. */
  private List<FileStatus> take() {
    List<FileStatus> batch = new ArrayList<>();
    long room = maxBytes;
    while (!backlog.isEmpty()
        && batch.size() < maxFiles
        && (batch.isEmpty() || backlog.getFirst().getLen() <= room)) {
      room -= backlog.getFirst().getLen();
      batch.add(backlog.removeFirst());
    }
    return batch;
  }

  /** A long backlog is listed once, and may be out of date when a file's turn comes. */
  private boolean areAsListed(List<FileStatus> batch) throws IOException {
    FileSystem fs = batch.get(0).getPath().getFileSystem(context.conf());
    for (FileStatus file : batch) {
      if (!Folders.status(fs, file.getPath())
          .map(SourceFile::of)
          .equals(Optional.of(SourceFile.of(file)))) {
        return false;
      }
    }
    return true;
  }

  private void refill(OffsetLog offsets) throws IOException {
    list();
    List<FileStatus> fresh = new ArrayList<>();
    for (FileStatus file : present.values()) {
      Optional<SourceFile> taken = offsets.taken(file.getPath());
      if (taken.isEmpty() && isReady(file)) {
        fresh.add(file);
      } else if (taken.isPresent() && !taken.get().equals(SourceFile.of(file))) {
        warn.accept(
            ("%s has changed since the stream took its %d bytes, and is not read again. Give new"
                    + " rows a new file, and move it into the input once it is complete.")
                .formatted(Locations.show(file.getPath()), taken.get().size()));
      }
    }
    fresh.sort(OLDEST_FIRST);
    backlog.clear();
    backlog.addAll(fresh);
  }

  /** A time far in the future is a wrong clock's, and no sign of writing. */
  private boolean isReady(FileStatus file) {
    return availableNow
        ? presentAtStart.contains(file.getPath().toString())
        : Math.abs(System.currentTimeMillis() - file.getModificationTime()) >= settleMillis;
  }

  /** An empty file has no rows yet, and taking it would lose those that it is about to get. */
  private void list() throws IOException {
    present = new LinkedHashMap<>();
    try {
      listing = InputListing.of(inputs, context, warn);
    } catch (WriteException e) {
      if (e.condition() == Condition.PATH_NOT_FOUND && isGlobInAFolderThatExists()) {
        return;
      }
      throw e;
    }
    for (FileStatus file : listing.files()) {
      if (file.getLen() > 0) {
        present.put(file.getPath().toString(), file);
      }
    }
  }

  private boolean isGlobInAFolderThatExists() throws IOException {
    Path folder = Locations.qualify(inputs.get(0), context.conf());
    if (!isGlob(folder)) {
      return false;
    }
    while (isGlob(folder)) {
      folder = folder.getParent();
    }
    return folder.getFileSystem(context.conf()).exists(folder);
  }

  private static boolean isGlob(Path path) {
    return path.toUri().getPath().chars().anyMatch(c -> "*?[{".indexOf(c) >= 0);
  }
}
