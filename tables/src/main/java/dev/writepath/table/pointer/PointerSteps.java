package dev.writepath.table.pointer;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.event.Call;
import dev.writepath.event.Seam;
import dev.writepath.event.Step;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import dev.writepath.store.IoCallable;
import dev.writepath.table.pointer.PointerStore.Outcome;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes each call of a {@link PointerStore} one step at the seam, and explains its failure. */
public final class PointerSteps {
  /** One try at a swap. */
  @FunctionalInterface
  public interface Swapping {
    /**
     * Returns false if some pointer was not the one expected.
     *
     * @param asked to be true whenever the store may be making the change
     */
    boolean run(AtomicBoolean asked) throws IOException;
  }

  private static final Logger LOG = LoggerFactory.getLogger(PointerSteps.class);

  private final String catalog;
  private final String kind;

  /**
   * @param catalog where the pointers are, as a message names it
   * @param kind what keeps them, such as "database"
   */
  public PointerSteps(String catalog, String kind) {
    this.catalog = catalog;
    this.kind = kind;
  }

  public Optional<String> load(Identifier table, IoCallable<Optional<String>> load) {
    try {
      return Seam.call(Step.LOAD_POINTER, Map.of(Call.PATH, table.location()), load);
    } catch (IOException e) {
      throw failure("load " + table + " from", e);
    }
  }

  public Outcome swap(List<Swap> swaps, Swapping swapping) {
    String tables =
        swaps.stream()
            .map(Swap::table)
            .sorted()
            .map(Identifier::location)
            .collect(Collectors.joining(","));
    AtomicBoolean asked = new AtomicBoolean();
    try {
      boolean swapped =
          Seam.call(Step.SWAP_POINTERS, Map.of(Call.PATH, tables), () -> swapping.run(asked));
      return swapped ? Outcome.SWAPPED : Outcome.STALE;
    } catch (IOException | RuntimeException e) {
      if (!asked.get()) {
        throw failure("commit " + tables + " to", e);
      }
      LOG.warn("The catalog {} did not confirm a commit: {}", catalog, Failures.describe(e));
      return Outcome.REPLY_LOST;
    }
  }

  public void lock(Identifier table, IoCallable<Boolean> lock) {
    try {
      Seam.call(Step.LOCK_POINTER, Map.of(Call.PATH, table.location()), lock);
    } catch (IOException e) {
      throw failure("lock " + table + " in", e);
    }
  }

  private WriteException failure(String action, Exception cause) {
    if (cause instanceof WriteException known
        && known.condition() == Condition.TEMP_FOLDER_UNUSABLE) {
      return known;
    }
    String headline = "Cannot %s the catalog %s".formatted(action, catalog);
    return Failures.ofTheMachine(headline, cause)
        .orElseGet(
            () ->
                Condition.CATALOG_ERROR.error(
                    cause,
                    "%s: %s. Check that the %s can be reached and written.",
                    headline,
                    Failures.describe(cause),
                    kind));
  }
}
