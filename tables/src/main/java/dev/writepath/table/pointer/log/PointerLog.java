package dev.writepath.table.pointer.log;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.store.AtomicFiles;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.Folders;
import dev.writepath.store.Parallel;
import dev.writepath.table.pointer.PointerSteps;
import dev.writepath.table.pointer.PointerStore;
import dev.writepath.table.pointer.PointerStore.Outcome;
import dev.writepath.table.pointer.Swap;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Keeps tables' pointers in a folder of a store that can create a file at most once. */
public final class PointerLog implements PointerStore {
  /** The folder in a warehouse. No namespace can have this name, because of its dot. */
  public static final String FOLDER = "catalog.log";

  private static final Pattern ENTRY = Pattern.compile("\\d{18}\\.json");

  private final Path folder;

  /** Holds empty files named like entries. Entries below the highest of them count for nothing. */
  private final Path floors;

  private final Configuration conf;
  private final PointerSteps steps;

  /** Where the search for the latest state begins. Any earlier state would do as well. */
  private volatile CatalogState known = CatalogState.EMPTY;

  public PointerLog(Path warehouse, Configuration conf) {
    this.folder = new Path(warehouse, FOLDER);
    this.floors = new Path(folder, "pruned");
    this.conf = conf;
    this.steps = new PointerSteps(folder.toString(), "store");
  }

  @Override
  public Optional<String> load(Identifier table) {
    return steps.load(table, () -> Optional.ofNullable(latest().tables().get(table.toString())));
  }

  @Override
  public Outcome swap(List<Swap> swaps) {
    return steps.swap(swaps, asked -> swapAll(swaps, asked));
  }

  /**
   * A request that is still on its way can only create the file after the latest. So this takes
   * that number, with a state that changes nothing. Whoever gets it, the matter is settled.
   */
  @Override
  public void awaitEnd(Swap swap) {
    steps.lock(swap.table(), () -> put(latest().after(List.of())));
  }

  /** Raises the floor before it removes anything, and always keeps the latest entry. */
  @Override
  public int prune(Instant cutoff, boolean dryRun) throws IOException {
    long before = floor();
    NavigableMap<Long, FileStatus> entries = list(folder);
    if (entries.isEmpty()) {
      return 0;
    }
    long floor =
        entries.tailMap(before).entrySet().stream()
            .filter(entry -> entry.getValue().getModificationTime() >= cutoff.toEpochMilli())
            .map(Map.Entry::getKey)
            .findFirst()
            .orElse(entries.lastKey());
    List<FileStatus> old = List.copyOf(entries.headMap(floor).values());
    if (!dryRun && !old.isEmpty()) {
      AtomicFiles.putIfAbsent(store(), new Path(floors, file(floor).getName()), out -> {});
      Parallel parallel = new Parallel(conf.getInt(Parallel.THREADS_KEY, Parallel.DEFAULT_THREADS));
      parallel.forEach(old, entry -> ExactFiles.remove(store(), entry.getPath()));
      for (FileStatus lower : list(floors).headMap(floor).values()) {
        ExactFiles.remove(store(), lower.getPath());
      }
    }
    return old.size();
  }

  @Override
  public String toString() {
    return folder.toString();
  }

  /** Each lost race is another writer's commit, so the catalog as a whole always moves on. */
  private boolean swapAll(List<Swap> swaps, AtomicBoolean asked) throws IOException {
    while (true) {
      CatalogState current = latest();
      if (!current.allows(swaps)) {
        return false;
      }
      if (swaps.stream().allMatch(swap -> swap.next() == null)) {
        return true;
      }
      AtomicFiles.requireSupport(store(), folder);
      asked.set(true);
      if (put(current.after(swaps))) {
        return true;
      }
      asked.set(false);
    }
  }

  private boolean put(CatalogState state) throws IOException {
    byte[] bytes = state.toBytes();
    // Read the entry after a refusal: if the client retried the request, the entry may be ours.
    CatalogState winner =
        AtomicFiles.putIfAbsent(store(), file(state.number()), out -> out.write(bytes))
            ? state
            : read(state.number());
    // The number may have been free only because it was pruned. Or the entry counted, and was
    // pruned since. Only the tables can tell, as they do after a lost reply.
    if (floor() > state.number()) {
      throw new IOException("the log was pruned past the entry " + state.number());
    }
    known = winner;
    return winner.id().equals(state.id());
  }

  /** Reads the floor last: if it has not passed the state found, no pruning misled the search. */
  private CatalogState latest() throws IOException {
    CatalogState start = known;
    long floor = 0;
    while (true) {
      long number = highestAfter(start);
      if (number < floor) {
        throw new IOException(file(floor) + " is missing, and has to be restored from a copy");
      }
      try {
        CatalogState state = number == start.number() ? start : read(number);
        floor = floor();
        if (floor <= number) {
          known = state;
          return state;
        }
      } catch (FileNotFoundException e) {
        floor = floor();
        if (floor <= number) {
          throw e;
        }
      }
      start = CatalogState.EMPTY;
    }
  }

  /**
   * The first search lists the folder, which a missing file cannot mislead. Later ones look ahead.
   */
  private long highestAfter(CatalogState start) throws IOException {
    long number = start.number();
    if (number == 0) {
      return highestIn(folder);
    }
    while (store().exists(file(number + 1))) {
      number++;
    }
    return number;
  }

  private long floor() throws IOException {
    return highestIn(floors);
  }

  private long highestIn(Path parent) throws IOException {
    NavigableMap<Long, FileStatus> files = list(parent);
    return files.isEmpty() ? 0 : files.lastKey();
  }

  private NavigableMap<Long, FileStatus> list(Path parent) throws IOException {
    NavigableMap<Long, FileStatus> files = new TreeMap<>();
    for (FileStatus file : Folders.list(store(), parent)) {
      String name = file.getPath().getName();
      if (ENTRY.matcher(name).matches()) {
        files.put(Long.parseLong(name.substring(0, name.indexOf('.'))), file);
      }
    }
    return files;
  }

  private CatalogState read(long number) throws IOException {
    Path file = file(number);
    try (InputStream in = store().open(file)) {
      return CatalogState.parse(number, file.toString(), in.readAllBytes());
    }
  }

  private Path file(long number) {
    return new Path(folder, String.format(Locale.ROOT, "%018d.json", number));
  }

  private FileSystem store() throws IOException {
    return folder.getFileSystem(conf);
  }
}
