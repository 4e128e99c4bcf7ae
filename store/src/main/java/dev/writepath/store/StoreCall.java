package dev.writepath.store;

import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * One request to a store.
 *
 * @param target where a rename goes; null for every other kind
 */
public record StoreCall(Kind kind, Path path, @Nullable Path target) {
  /** The requests that a committer's cost and safety are counted in. */
  public enum Kind {
    CREATE,
    OPEN,
    STAT,
    LIST,
    MKDIRS,
    RENAME,
    PUT_IF_ABSENT,
    DELETE,
    SYNC,
    START_UPLOAD,
    COMPLETE_UPLOAD,
    LIST_UPLOADS,
    ABORT_UPLOAD
  }

  public StoreCall(Kind kind, Path path) {
    this(kind, path, null);
  }
}
