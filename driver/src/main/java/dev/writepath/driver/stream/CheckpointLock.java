package dev.writepath.driver.stream;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import java.io.Closeable;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a second stream off a local checkpoint, with a lock that the system frees when its process
 * dies. Other stores have no such lock. There, the put-if-absent of each batch is the fence.
 */
final class CheckpointLock implements Closeable {
  /** Closing any channel to a file frees its process's lock, so a second is never opened. */
  private static final Set<java.nio.file.Path> HELD_HERE = ConcurrentHashMap.newKeySet();

  private final Path checkpoint;
  private final java.nio.file.Path folder;
  private boolean claimed;
  private @Nullable FileChannel channel;

  CheckpointLock(Path checkpoint) throws IOException {
    this.checkpoint = checkpoint;
    this.folder = java.nio.file.Path.of(Locations.real(checkpoint).toUri().getPath());
  }

  static WriteException inUse(Path checkpoint) {
    return Condition.CONCURRENT_QUERY.error(
        "Another stream is using the checkpoint %s. Stop it first.", Locations.show(checkpoint));
  }

  Path checkpoint() {
    return checkpoint;
  }

  /** Takes the lock if that creates nothing. */
  void acquireIfMade() throws IOException {
    if (Files.exists(file())) {
      acquire();
    }
  }

  /** Takes the lock, unless this has it already. */
  void acquire() throws IOException {
    if (claimed || !Locations.isLocal(checkpoint)) {
      return;
    }
    claimed = HELD_HERE.add(folder);
    if (!claimed) {
      throw inUse(checkpoint);
    }
    Files.createDirectories(folder);
    channel = FileChannel.open(file(), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      throw inUse(checkpoint);
    }
  }

  @Override
  public void close() throws IOException {
    try {
      if (channel != null) {
        channel.close();
      }
    } finally {
      if (claimed) {
        HELD_HERE.remove(folder);
      }
    }
  }

  private java.nio.file.Path file() {
    return folder.resolve(".lock");
  }
}
