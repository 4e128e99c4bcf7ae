package dev.writepath.journal;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.store.AtomicFiles;
import dev.writepath.store.Durability;
import dev.writepath.store.ExactFiles;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * The record of a folder's committed batches: one hidden file for each batch id. A plan moves it
 * into place like any data file, and no plan removes it.
 */
public final class BatchMarkers {
  /** The folder of the markers, directly in the output. */
  public static final String FOLDER = ".journal-batches";

  private static final int LEVELS = 6;
  private static final String HEADER = "writepath-batch 1\n";

  private BatchMarkers() {}

  /** Whether the commit of this batch is decided. Its other files may still be on their way. */
  public static boolean exists(FileSystem fs, Path output, String batchId) throws IOException {
    return ExactFiles.exists(fs, fs.makeQualified(path(output, batchId)));
  }

  /** A name of fixed length for any text, which is safe in a path and in any letter case. */
  public static String digest(String batchId) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(batchId.getBytes(UTF_8)));
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JDK has SHA-256", e);
    }
  }

  /**
   * Spark skips the file for its own name, even if a glob matches its folder. DuckDB's globs match
   * hidden names, so the file lies deeper than one with a star for each partition column reaches.
   */
  static Path path(Path output, String batchId) {
    String digest = digest(batchId);
    Path folder = new Path(output, FOLDER);
    for (int level = 0; level < LEVELS; level++) {
      folder = new Path(folder, digest.substring(level, level + 1));
    }
    return new Path(folder, "_" + digest);
  }

  /** Writes the marker into a job's staging folder, and returns where it is. */
  static Path stage(Configuration conf, Staging staging, String batchId) throws IOException {
    Path staged = new Path(staging.folder(), "_BATCH");
    FileSystem fs = staged.getFileSystem(conf);
    // Without put-if-absent, two copies of the batch could both be decided.
    AtomicFiles.requireSupport(fs, staging.folder().getParent());
    return Durability.syncingOnClose(
        conf,
        () -> {
          try (OutputStream out = fs.create(staged, true)) {
            out.write((HEADER + batchId).getBytes(UTF_8));
          }
          return staged;
        });
  }

  static boolean isMarker(String planPath) {
    return PlanPaths.isWithin(planPath, FOLDER);
  }
}
