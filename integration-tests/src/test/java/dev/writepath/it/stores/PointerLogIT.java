package dev.writepath.it.stores;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCall;
import dev.writepath.store.StoreCalls;
import dev.writepath.store.StoreObserver;
import dev.writepath.table.pointer.PointerStore.Outcome;
import dev.writepath.table.pointer.Swap;
import dev.writepath.table.pointer.log.PointerLog;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource("dev.writepath.it.stores.TestStore#all")
class PointerLogIT {
  private static final Identifier A = Identifier.parse("table:db.a");
  private static final Identifier B = Identifier.parse("table:db.b");
  private static final Instant END_OF_TIME = Instant.ofEpochMilli(Long.MAX_VALUE);
  private static final List<Swap> CREATE = List.of(new Swap(A, null, "0"), new Swap(B, null, "0"));

  private final TestStore store;
  private final Path warehouse;

  PointerLogIT(TestStore store) {
    this.store = store;
    this.warehouse = new Path(store.newFolder());
  }

  @Test
  void racingWritersLoseNoCommit() throws Exception {
    open().swap(CREATE);
    ExecutorService threads = Executors.newFixedThreadPool(3);
    try {
      Callable<Void> writer = this::countToThreeInBothTables;
      for (Future<Void> done : threads.invokeAll(Collections.nCopies(3, writer))) {
        done.get();
      }
    } finally {
      threads.shutdownNow();
    }

    assertThat(open().load(A)).contains("9");
    assertThat(open().load(B)).contains("9");
  }

  @Test
  void oneStaleTableStopsTheWholeSwap() {
    open().swap(CREATE);

    assertThat(open().swap(List.of(new Swap(A, "0", "1"), new Swap(B, null, null))))
        .isEqualTo(Outcome.STALE);
    assertThat(open().load(A)).contains("0");
  }

  @Test
  void aRequestThatArrivesAfterItWasSettledChangesNothing() throws IOException {
    List<IoCallable<?>> delayed = new ArrayList<>();
    StoreObserver network =
        new StoreObserver() {
          @Override
          public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
            if (call.kind() != StoreCall.Kind.PUT_IF_ABSENT) {
              return proceed.call();
            }
            delayed.add(proceed);
            throw new IOException("Timed out");
          }
        };
    PointerLog log = open();

    assertThat(StoreCalls.observedBy(network, () -> log.swap(CREATE)))
        .isEqualTo(Outcome.REPLY_LOST);
    log.awaitEnd(CREATE.get(0));
    delayed.get(0).call();

    assertThat(open().load(A)).isEmpty();
  }

  @Test
  void pruningKeepsTheLatestEntryAndMisleadsNoSlowReader() throws IOException {
    PointerLog slow = open();
    slow.swap(CREATE);
    countToThreeInBothTables();

    assertThat(open().prune(Instant.EPOCH, /* dryRun= */ false)).isZero();
    assertThat(open().prune(END_OF_TIME, /* dryRun= */ true)).isEqualTo(3);
    assertThat(open().prune(END_OF_TIME, /* dryRun= */ false)).isEqualTo(3);
    assertThat(open().prune(END_OF_TIME, /* dryRun= */ false)).isZero();

    assertThat(slow.load(A)).contains("3");
    assertThat(open().load(A)).contains("3");
  }

  @Test
  void aStalledWriterThatTakesAPrunedNumberHasNotCommitted() throws IOException {
    open().swap(CREATE);
    StoreObserver stall =
        new StoreObserver() {
          @Override
          public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
            if (call.kind() == StoreCall.Kind.PUT_IF_ABSENT) {
              CompletableFuture.runAsync(
                      PointerLogIT.this::commitAndPrune,
                      task -> new Thread(null, task, "others", 0, false).start())
                  .join();
            }
            return proceed.call();
          }
        };
    PointerLog log = open();

    assertThat(StoreCalls.observedBy(stall, () -> log.swap(List.of(new Swap(A, "0", "stale")))))
        .isEqualTo(Outcome.REPLY_LOST);

    assertThat(
            store.fileSystem().exists(new Path(warehouse, "catalog.log/000000000000000002.json")))
        .isTrue();
    assertThat(log.load(A)).contains("3");
    assertThat(open().load(A)).contains("3");
  }

  @Test
  void aNewerFormatIsRefused() throws IOException {
    Path file = new Path(warehouse, "catalog.log/000000000000000001.json");
    try (OutputStream out = store.fileSystem().create(file)) {
      out.write("{\"version\": 2, \"tables\": {}}".getBytes(UTF_8));
    }

    assertThatThrownBy(() -> open().swap(CREATE)).hasMessageContaining("needs a newer writepath");
  }

  private Void countToThreeInBothTables() {
    PointerLog log = open();
    for (int commits = 0; commits < 3; ) {
      String seen = log.load(A).orElseThrow();
      String next = Integer.toString(Integer.parseInt(seen) + 1);
      if (log.swap(List.of(new Swap(A, seen, next), new Swap(B, seen, next))) == Outcome.SWAPPED) {
        commits++;
      }
    }
    return null;
  }

  private void commitAndPrune() {
    countToThreeInBothTables();
    try {
      open().prune(END_OF_TIME, /* dryRun= */ false);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private PointerLog open() {
    return new PointerLog(warehouse, store.configuration());
  }
}
