package dev.writepath.table.pointer.log;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.store.AtomicFiles;
import dev.writepath.store.Folders;
import dev.writepath.table.pointer.PointerSteps;
import dev.writepath.table.pointer.PointerStore;
import dev.writepath.table.pointer.PointerStore.Outcome;
import dev.writepath.table.pointer.Swap;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Keeps tables' pointers in a folder of a store that can create a file at most once. */
public final class PointerLog implements PointerStore {
  /** The folder in a warehouse. No namespace can have this name, because of its dot. */
  public static final String FOLDER = "catalog.log";

  private final Path folder;
  private final Configuration conf;
  private final PointerSteps steps;

  /** Where the search for the latest state begins. Any earlier state would do as well. */
  private volatile CatalogState known = CatalogState.EMPTY;

  public PointerLog(Path warehouse, Configuration conf) {
    this.folder = new Path(warehouse, FOLDER);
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
    known = winner;
    return winner.id().equals(state.id());
  }

  /**
   * The first call lists the folder, which a missing file cannot mislead. Later ones look ahead.
   */
  private CatalogState latest() throws IOException {
    CatalogState state = known;
    long number = state.number() == 0 ? highestListed() : state.number();
    while (state.number() > 0 && store().exists(file(number + 1))) {
      number++;
    }
    if (number > state.number()) {
      state = read(number);
      known = state;
    }
    return state;
  }

  private long highestListed() throws IOException {
    return Folders.list(store(), folder).stream()
        .map(file -> file.getPath().getName())
        .filter(name -> name.matches("\\d{18}\\.json"))
        .mapToLong(name -> Long.parseLong(name.substring(0, name.indexOf('.'))))
        .max()
        .orElse(0);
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
