package dev.writepath.driver.stream;

import com.google.re2j.PatternSyntaxException;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteRequest;
import dev.writepath.store.AtomicFiles;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.Optional;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.GlobPattern;
import org.apache.hadoop.fs.Path;

/** What a stream refuses before it looks at its checkpoint. */
final class StreamRules {
  private StreamRules() {}

  static void checkFlags(WriteRequest request) {
    Condition.UNSUPPORTED_FEATURE.throwIf(
        request.batchId().isPresent(),
        "A stream numbers its own batches, and its checkpoint makes a rerun safe. Leave out --batch-id.");
    Condition.UNSUPPORTED_FEATURE.throwIf(
        request.inputs().size() != 1,
        "A stream watches one input. Name one folder, or a glob in quotes.");
    Condition.UNSUPPORTED_FEATURE.throwIf(
        Identifier.isTable(request.inputs().get(0)),
        "A stream watches files, not a table. Name a folder, or a glob in quotes.");
    Condition.UNSUPPORTED_FEATURE.throwIf(
        request.mode() == SaveMode.OVERWRITE || request.mode() == SaveMode.IGNORE,
        "A stream only appends. Leave out --mode.");
    Condition.UNSUPPORTED_FEATURE.throwIf(
        request.buckets().isPresent() || !request.sortBy().isEmpty(),
        "A stream has no buckets. Leave out --buckets, --bucket-by and --sort-by.");
    Condition.UNSUPPORTED_FEATURE.throwIf(
        !request.partitionLocations().isEmpty(),
        "A stream writes only under its output. Leave out --partition-location.");
    Condition.UNSUPPORTED_FEATURE.throwIf(
        request.api() != WriteRequest.Api.SQL,
        "A stream always runs FileFormatWriter. Leave out --api.");
    Condition.UNSUPPORTED_FEATURE.throwIf(
        request.protocol().isPresent() && !Identifier.isTable(request.output()),
        "A stream commits through its log, with ManifestFileCommitProtocol. Leave out --protocol.");
  }

  /** A stream that could read what it writes would feed on itself for ever. */
  static void checkApart(Path input, Path output, Path checkpoint) throws IOException {
    if (Locations.isWithin(Locations.real(output), Locations.real(checkpoint))) {
      throw Condition.INVALID_ARGUMENT.error(
          "The output %s lies in the checkpoint. Give each a folder of its own.",
          Locations.show(output));
    }
    requireApart(input, output, "output");
    requireApart(input, checkpoint, "checkpoint");
  }

  /** The warning for a stream that keeps its checkpoint there, if one is due. */
  static Optional<String> checkpointWarning(Path checkpoint) {
    return AtomicFiles.isKnownExclusive(checkpoint)
        ? Optional.empty()
        : Optional.of(
            "The checkpoint is safe on this store only if a rename atomically refuses an existing target, and that is not known of it. Otherwise two streams can both write a batch. Run one stream at a time, or keep the checkpoint on a local disk, HDFS or S3.");
  }

  /** Refuses a path that is a file, or that would have to lie under one. */
  static void requireFolder(FileSystem fs, Path folder, Condition condition) throws IOException {
    Optional<Path> file = Folders.fileInTheWay(fs, folder);
    if (file.isPresent()) {
      throw condition.error(
          "%s is a file, where the stream needs a folder. Name another.",
          Locations.show(file.get()));
    }
  }

  private static void requireApart(Path input, Path folder, String what) throws IOException {
    if (overlap(input, folder) || overlap(Locations.real(input), Locations.real(folder))) {
      throw Condition.INVALID_ARGUMENT.error(
          "The input %s and the %s %s overlap, so the stream could read what it writes. Keep"
              + " each outside the other.",
          Locations.show(input), what, Locations.show(folder));
    }
  }

  /** Whether one could lie in the other, also through a glob that matches nothing yet. */
  private static boolean overlap(Path input, Path folder) {
    String[] patterns = input.toString().split("/+", -1);
    String[] names = folder.toString().split("/+", -1);
    for (int i = 0; i < Math.min(patterns.length, names.length); i++) {
      if (!patterns[i].isEmpty() && !matches(patterns[i], names[i])) {
        return false;
      }
    }
    return true;
  }

  private static boolean matches(String pattern, String name) {
    if (pattern.equals(name)) {
      return true;
    }
    try {
      return new GlobPattern(pattern).matches(name);
    } catch (PatternSyntaxException notAGlob) {
      return false;
    }
  }
}
