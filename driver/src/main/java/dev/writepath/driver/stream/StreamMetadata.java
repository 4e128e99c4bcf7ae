package dev.writepath.driver.stream;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** A checkpoint's file {@code metadata}: its version, its stream's id, and what it is bound to. */
final class StreamMetadata {
  private static final int VERSION = 1;
  private static final String FILE = "metadata";

  private final CheckpointFiles files;
  private final Path folder;
  private final Map<String, String> identity;
  private UUID id = UUID.randomUUID();
  private boolean stored;

  /** Reads the file, if there is one, and refuses a checkpoint that is not this stream's. */
  StreamMetadata(FileSystem fs, Path folder, Map<String, String> identity) throws IOException {
    this.files = new CheckpointFiles(fs);
    this.folder = folder;
    this.identity = new TreeMap<>(identity);
    StreamRules.requireFolder(fs, folder, Condition.INVALID_CHECKPOINT);
    List<String> names =
        Folders.list(fs, folder).stream()
            .filter(Folders::isVisible)
            .map(child -> child.getPath().getName())
            .toList();
    if (names.contains(FILE)) {
      adopt(files.readObject(new Path(folder, FILE)));
    } else if (!names.isEmpty()) {
      throw refusal(
          "holds %s but no file '%s'. Name a checkpoint, or a new or empty folder."
              .formatted(names.get(0), FILE));
    }
  }

  UUID id() {
    return id;
  }

  /** Binds a new checkpoint to its stream. */
  void store() throws IOException {
    if (!stored) {
      Map<String, Object> fields = new HashMap<>(identity);
      fields.put("version", VERSION);
      fields.put("id", id.toString());
      if (!files.putObject(new Path(folder, FILE), fields)) {
        throw CheckpointLock.inUse(folder);
      }
      stored = true;
    }
  }

  private void adopt(Map<String, String> fields) {
    if (fields.containsKey("id") && !fields.containsKey("version")) {
      throw refusal("is Spark's own, which writepath cannot resume. Name a new folder.");
    }
    try {
      int version = Integer.parseInt(fields.getOrDefault("version", ""));
      if (version > VERSION) {
        throw refusal(
            "is of version %d, and this writepath reads up to %d. Use a newer writepath."
                .formatted(version, VERSION));
      }
      id = UUID.fromString(fields.getOrDefault("id", ""));
    } catch (IllegalArgumentException e) {
      throw CheckpointFiles.damaged(new Path(folder, FILE), e);
    }
    identity.forEach(
        (name, value) -> {
          if (!value.equals(fields.getOrDefault(name, ""))) {
            throw refusal(
                ("is of a stream with the %s '%s', not '%s'. Keep to that, or start again with a"
                        + " new checkpoint and a new output.")
                    .formatted(name, fields.getOrDefault(name, ""), value));
          }
        });
    stored = true;
  }

  private WriteException refusal(String problem) {
    return new WriteException(
        Condition.INVALID_CHECKPOINT, "The checkpoint " + Locations.show(folder) + " " + problem);
  }
}
