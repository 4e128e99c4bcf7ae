package dev.writepath.lab.powercut;

import static dev.writepath.lab.trace.Root.name;
import static dev.writepath.lab.trace.Root.parent;
import static java.util.Objects.requireNonNull;

import dev.writepath.lab.text.Ids;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A file system that remembers which of its changes were synced. It does no I/O.
 *
 * <p>A file's bytes are durable once the file is synced. A creation, rename or removal is durable
 * once a folder that it touches is synced, and until then a crash may keep it or lose it. A rename
 * is atomic. Paths are relative, and the root's is empty.
 */
final class DiskModel {
  private static final byte[] NO_BYTES = {};

  /** A file or folder, which keeps its identity when it is renamed. */
  private static final class Inode {
    final boolean isFolder;
    byte[] syncedBytes = NO_BYTES;

    Inode(boolean isFolder) {
      this.isFolder = isFolder;
    }
  }

  private record Entry(Inode folder, String name) {}

  /** A creation has no {@code from}, and a removal no {@code to}. */
  private record Change(Inode inode, @Nullable Entry from, @Nullable Entry to) {
    boolean touches(Inode folder) {
      return (from != null && from.folder().equals(folder))
          || (to != null && to.folder().equals(folder));
    }
  }

  private final Inode root = new Inode(true);
  private final List<Change> changes = new ArrayList<>();
  private final BitSet synced = new BitSet();
  private SortedMap<String, Inode> current = replay(index -> true);

  /** Records each difference from a real listing as a creation or a removal. */
  void update(SortedMap<String, Boolean> listing) {
    current.forEach(
        (path, inode) -> {
          if (!path.isEmpty() && !Objects.equals(listing.get(path), inode.isFolder)) {
            changes.add(new Change(inode, entry(path), null));
          }
        });
    current = replay(index -> true);
    listing.forEach(this::create);
  }

  boolean isFolder(String path) {
    Inode inode = current.get(path);
    return inode != null && inode.isFolder;
  }

  void rename(String source, String target) {
    Inode inode = current.get(source);
    if (inode != null) {
      create(parent(target), true);
      changes.add(new Change(inode, entry(source), entry(target)));
      current = replay(index -> true);
    }
  }

  /** Says what a file will hold after a crash. */
  void syncFile(String path, byte[] bytes) {
    Inode file = current.get(path);
    if (file != null) {
      file.syncedBytes = bytes;
    }
  }

  /** A file that is written anew may have lost its old bytes before it gains any. */
  void truncate(String path) {
    syncFile(path, NO_BYTES);
  }

  void syncFolder(String path) {
    Inode folder = current.get(path);
    for (int i = 0; folder != null && i < changes.size(); i++) {
      if (changes.get(i).touches(folder)) {
        synced.set(i);
      }
    }
  }

  void syncAllFolders() {
    synced.set(0, changes.size());
  }

  /** The distinct states that a crash now may leave, each with what the disk did, in words. */
  Map<FileTree, String> crashStates() {
    Map<FileTree, String> states = new LinkedHashMap<>();
    states.put(afterCrash(change -> false), "lost all that was not synced");
    states.putIfAbsent(
        afterCrash(change -> true), "kept every name, and lost the bytes that were not synced");
    states.putIfAbsent(
        afterCrash(change -> change.to() == null),
        "kept the removals, and lost all else that was not synced");
    states.putIfAbsent(
        afterCrash(change -> change.to() != null),
        "kept the new names, and lost the removals and bytes that were not synced");
    current.forEach(
        (path, inode) -> {
          if (inode.isFolder) {
            states.putIfAbsent(
                afterCrash(change -> change.touches(inode)),
                "kept the entries of %s, and lost all else that was not synced"
                    .formatted(
                        path.isEmpty() ? "the output's parent" : Ids.starredWithCounters(path)));
          }
        });
    return states;
  }

  private FileTree afterCrash(Predicate<Change> survives) {
    IntPredicate kept = index -> synced.get(index) || survives.test(changes.get(index));
    Set<Inode> lost = new HashSet<>(current.values());
    lost.removeAll(new HashSet<>(replay(kept).values()));
    // Being atomic, a rename into a folder that is lost leaves its source where it was.
    IntPredicate leadsNowhere =
        index -> {
          Entry to = changes.get(index).to();
          return to != null && lost.contains(to.folder());
        };
    FileTree tree = FileTree.empty();
    replay(kept.and(leadsNowhere.negate()))
        .forEach(
            (path, inode) -> {
              if (!inode.isFolder) {
                tree.files().put(path, ByteBuffer.wrap(inode.syncedBytes));
              } else if (!path.isEmpty()) {
                tree.folders().add(path);
              }
            });
    return tree;
  }

  /** What can be reached from the root after the changes whose indexes pass. */
  private SortedMap<String, Inode> replay(IntPredicate kept) {
    Map<Entry, Inode> entries = new HashMap<>();
    for (int i = 0; i < changes.size(); i++) {
      if (kept.test(i)) {
        Change change = changes.get(i);
        entries.values().remove(change.inode());
        if (change.to() != null) {
          entries.put(change.to(), change.inode());
        }
      }
    }
    SortedMap<String, Inode> paths = new TreeMap<>();
    collect("", root, entries, paths);
    return paths;
  }

  private static void collect(
      String path, Inode inode, Map<Entry, Inode> entries, Map<String, Inode> paths) {
    paths.put(path, inode);
    entries.forEach(
        (entry, child) -> {
          if (entry.folder().equals(inode)) {
            collect(
                path.isEmpty() ? entry.name() : path + "/" + entry.name(), child, entries, paths);
          }
        });
  }

  private void create(String path, boolean isFolder) {
    if (!current.containsKey(path)) {
      create(parent(path), true);
      Inode inode = new Inode(isFolder);
      changes.add(new Change(inode, null, entry(path)));
      current.put(path, inode);
    }
  }

  private Entry entry(String path) {
    return new Entry(requireNonNull(current.get(parent(path))), name(path));
  }
}
