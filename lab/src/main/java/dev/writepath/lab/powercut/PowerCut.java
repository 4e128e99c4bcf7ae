package dev.writepath.lab.powercut;

import dev.writepath.event.Actor;
import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.lab.trace.Answer;
import dev.writepath.lab.trace.FaultNote;
import dev.writepath.lab.trace.Root;
import dev.writepath.lab.trace.Unobserved;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.Verdict;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.S3Stores;
import dev.writepath.store.StoreCalls;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/**
 * Follows a job's store calls, and then leaves its output as the worst power cut would.
 *
 * <p>It needs the event of each store call before the next call is made. It follows the folder that
 * the output is in, since a job may remove the output itself, or stage files beside it.
 */
public final class PowerCut implements Consumer<Event> {
  private final Path root;
  private final FileSystem store;
  private final DiskModel disk = new DiskModel();
  private boolean isCut;
  private @Nullable IOException failure;

  /** Treats everything that the target holds now as synced. */
  public PowerCut(Target target, Configuration conf) throws IOException {
    this.store = target.output().getFileSystem(conf);
    this.root = store.makeQualified(target.output().getParent());
    if (canLoseWrites(root)) {
      SortedMap<String, Boolean> listing = FileTree.list(store, root);
      disk.update(listing);
      for (String path : listing.keySet()) {
        sync(path);
      }
      disk.syncAllFolders();
    }
  }

  /** Whether a power cut is more than a crash in this store. S3 answers once a write is durable. */
  public static boolean canLoseWrites(Path location) {
    return !S3Stores.holds(location);
  }

  @Override
  public synchronized void accept(Event event) {
    Step step = event.step();
    if (isCut || !canLoseWrites(root) || step.layer() != Step.Layer.STORE || Answer.isRead(step)) {
      return;
    }
    try {
      Unobserved.call(StoreCalls.action(() -> follow(event)));
    } catch (IOException e) {
      // Thrown from here, it would reach the protocol as a fault of the store.
      failure = e;
    }
  }

  /**
   * Tries each state that the cut may leave, and ends on the one with the worst verdict, not yet
   * recovered. Nothing may be writing.
   *
   * @param judge rules on the output as it stands, and may change it
   * @return the note that says what the disk lost
   */
  public synchronized FaultNote apply(Supplier<Verdict> judge) throws IOException {
    isCut = true;
    if (failure != null) {
      throw failure;
    }
    if (!canLoseWrites(root)) {
      return note("The store kept every request that it had answered.");
    }
    update(FileTree.list(store, root));
    Map<FileTree, String> states = disk.crashStates();
    FileTree worst = worstOf(List.copyOf(states.keySet()), judge);
    worst.writeTo(store, root);
    return note("The disk %s.".formatted(states.get(worst)));
  }

  private FileTree worstOf(List<FileTree> states, Supplier<Verdict> judge) throws IOException {
    FileTree worst = states.get(0);
    Verdict verdict = Verdict.SAFE;
    for (int i = 0; states.size() > 1 && i < states.size() && verdict != Verdict.UNSAFE; i++) {
      states.get(i).writeTo(store, root);
      Verdict next = judge.get();
      if (next.compareTo(verdict) > 0) {
        worst = states.get(i);
        verdict = next;
      }
    }
    return worst;
  }

  /**
   * A listing shows what was created and removed. Only a call can tell what moved or was synced.
   */
  private void follow(Event event) throws IOException {
    SortedMap<String, Boolean> listing = FileTree.list(store, root);
    String path = Answer.tookEffect(event) ? relative(event.call(), Call.PATH) : null;
    if (path != null && event.step() == Step.RENAME) {
      String target = relative(event.call(), Call.TARGET);
      if (target != null) {
        // Hadoop moves into a folder that exists.
        String inside = (target.isEmpty() ? "" : target + "/") + Root.name(path);
        disk.rename(path, disk.isFolder(target) && listing.containsKey(inside) ? inside : target);
      }
    }
    update(listing);
    if (path == null) {
      return;
    }
    switch (event.step()) {
      case CREATE -> disk.truncate(path);
      case SYNC -> {
        if (path.isEmpty() || listing.containsKey(path)) {
          sync(path);
        }
      }
      case PUT_IF_ABSENT -> {
        sync(path);
        sync(Root.parent(path));
      }
      default -> {}
    }
  }

  private void update(SortedMap<String, Boolean> listing) {
    disk.update(listing);
    if (!ExactFiles.isLocal(root)) {
      // HDFS syncs its log of names before it answers.
      disk.syncAllFolders();
    }
  }

  private void sync(String path) throws IOException {
    if (disk.isFolder(path)) {
      disk.syncFolder(path);
    } else {
      disk.syncFile(path, FileTree.read(store, new Path(root, path)));
    }
  }

  /** A call's path from the root, or null if it lies elsewhere or names a table. */
  private @Nullable String relative(Call call, String argument) {
    Root folder = new Root(root);
    String path = folder.absolute(call.argument(argument));
    return path.equals(folder.path()) ? "" : folder.holds(path) ? folder.relative(path) : null;
  }

  private static FaultNote note(String sentence) {
    return new FaultNote(sentence, Actor.driver(""), false, true);
  }
}
