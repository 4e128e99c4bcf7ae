package dev.writepath.commit.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonProcessingException;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.store.AtomicFiles;
import dev.writepath.store.Folders;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The log in a stream's output, which says what files belong to it. Any other file there is left
 * from an attempt that did not commit. Holds no state: each call reads the store.
 */
public final class FileStreamSinkLog {
  private static final Logger LOG = LoggerFactory.getLogger(FileStreamSinkLog.class);
  private static final String FOLDER = "_spark_metadata";
  private static final String VERSION = "v1";

  private final FileSystem fs;
  private final Path folder;
  private final LogPolicy policy;

  public FileStreamSinkLog(FileSystem fs, Path output, LogPolicy policy) {
    this.fs = fs;
    this.folder = new Path(output, FOLDER);
    this.policy = policy;
  }

  /** Whether {@code output} is the folder of a stream, ours or Spark's. */
  public static boolean existsIn(FileSystem fs, Path output) throws IOException {
    return Folders.status(fs, new Path(output, FOLDER)).filter(FileStatus::isDirectory).isPresent();
  }

  /**
   * The files of every committed batch, oldest first, also in a folder that was moved or copied.
   *
   * @throws WriteException if the log is damaged, or of a later version
   */
  public static List<FileStatus> committedFiles(FileSystem fs, Path output) throws IOException {
    LogListing listing = new LogListing(fs, new Path(output, FOLDER));
    Relocation relocation = new Relocation(fs, fs.makeQualified(output));
    Map<Path, FileStatus> files = new LinkedHashMap<>();
    for (Path logFile : listing.filesUpTo(listing.latestBatch().orElse(-1))) {
      read(
          fs,
          logFile,
          entry -> {
            if (entry.isAdded()) {
              files.put(entry.file(), entry.at(relocation.find(entry.file())));
            } else {
              files.remove(entry.file());
            }
          });
    }
    return List.copyOf(files.values());
  }

  /** Marks the output as a stream's, so that readers ignore the files of an unfinished batch. */
  public void create() throws IOException {
    AtomicFiles.requireSupport(fs, folder);
    if (!fs.mkdirs(folder)) {
      throw new IOException("Cannot create " + folder);
    }
  }

  Path folder() {
    return folder;
  }

  public OptionalLong latestBatch() throws IOException {
    return new LogListing(fs, folder).latestBatch();
  }

  /** Commits a batch, unless it is committed already, and says whether it did. */
  boolean add(long batchId, List<SinkFileStatus> entries) throws IOException {
    LogListing listing = new LogListing(fs, folder);
    if (batchId <= listing.latestBatch().orElse(-1)) {
      return false;
    }
    List<Path> earlier = listing.filesUpTo(batchId - 1);
    boolean compacts = listing.isCompaction(batchId, policy.compactInterval());
    boolean added =
        AtomicFiles.putIfAbsent(
            fs,
            listing.pathOf(batchId, compacts),
            out -> write(out, compacts ? earlier : List.of(), entries));
    if (added && policy.deletesOldFiles()) {
      deleteExpired(listing.filesNotNeededFrom(batchId + 1 - policy.minBatchesToRetain()));
    }
    return added;
  }

  /** Earlier entries pass through one at a time, since a log may hold millions. */
  private void write(OutputStream out, List<Path> earlier, List<SinkFileStatus> entries)
      throws IOException {
    long now = System.currentTimeMillis();
    out.write(VERSION.getBytes(UTF_8));
    for (Path logFile : earlier) {
      read(
          fs,
          logFile,
          entry -> {
            if (policy.retains(entry, now)) {
              writeLine(out, entry);
            }
          });
    }
    for (SinkFileStatus entry : entries) {
      writeLine(out, entry);
    }
  }

  private static void writeLine(OutputStream out, SinkFileStatus entry) throws IOException {
    out.write(("\n" + entry.toJson()).getBytes(UTF_8));
  }

  /** The batch is committed by this time, so nothing here may fail it. */
  private void deleteExpired(List<FileStatus> unneeded) {
    long expiry = System.currentTimeMillis() - policy.cleanupDelay().toMillis();
    try {
      for (FileStatus file : unneeded) {
        if (file.getModificationTime() <= expiry) {
          fs.delete(file.getPath(), false);
        }
      }
    } catch (IOException e) {
      LOG.warn("Cannot delete old files of {}. The next batch tries again.", folder, e);
    }
  }

  private interface EntryHandler {
    void accept(SinkFileStatus entry) throws IOException;
  }

  private static void read(FileSystem fs, Path file, EntryHandler handler) throws IOException {
    try (BufferedReader lines = new BufferedReader(new InputStreamReader(fs.open(file), UTF_8))) {
      requireVersion(file, lines.readLine());
      for (String line = lines.readLine(); line != null; line = lines.readLine()) {
        if (!line.isBlank()) {
          handler.accept(SinkFileStatus.parse(line));
        }
      }
    } catch (JsonProcessingException | IllegalArgumentException e) {
      throw Condition.FAILED_READ_FILE.error(
          e,
          "The log file %s has a line that is no entry. Restore it from a copy.",
          Locations.show(file));
    }
  }

  private static void requireVersion(Path file, @Nullable String line) {
    if (!VERSION.equals(line)) {
      String problem =
          line != null && line.matches("v\\d+")
              ? "is of version " + line + ", and only v1 can be read. Use a newer writepath."
              : "does not begin with a version. Restore it from a copy.";
      throw new WriteException(
          Condition.INVALID_LOG_VERSION, "The log file " + Locations.show(file) + " " + problem);
    }
  }
}
