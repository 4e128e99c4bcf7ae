package dev.writepath.table.iceberg;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.driver.catalog.Expiry;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Transaction;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Transactions that really run at once, on any database. */
abstract class ConcurrencyContract extends CatalogFixture {
  private final ExecutorService threads = Executors.newCachedThreadPool();

  @AfterEach
  void stopThreads() {
    threads.shutdownNow();
  }

  @Test
  void anAppendLandsThoughTheSnapshotThatItLoadedHasExpired() throws IOException {
    commit(A, "a1");
    try (Transaction slow = begin()) {
      table(slow, A);
      try (Transaction overwrite = begin()) {
        write(overwrite, SnapshotChange.Kind.OVERWRITE, A, "a2");
        overwrite.commit();
      }

      Expiry expiry = catalog.expireSnapshots(A, Duration.ZERO, /* dryRun= */ false);
      assertThat(expiry.snapshots()).hasSize(1);
      assertThat(expiry.files()).anyMatch(file -> file.endsWith("/a1"));
      assertThat(warehouse.list()).doesNotContainAnyElementsOf(expiry.files());

      append(slow, A, "a3");
      slow.commit();
    }
    assertThat(rows(A)).containsExactly("a2", "a3");
  }

  @Test
  void sixAppendsRaceToCreateTheDatabaseAndTwoTables() throws Exception {
    List<String> rows = List.of("a1", "a2", "a3", "b1", "b2", "b3");
    CyclicBarrier start = new CyclicBarrier(rows.size());
    List<Future<Boolean>> commits = new ArrayList<>();
    for (String row : rows) {
      Transaction transaction = begin();
      (row.startsWith("a") ? List.of(A, B) : List.of(B, A))
          .forEach(table -> append(transaction, table, row));
      commits.add(
          threads.submit(
              () -> {
                start.await();
                return commits(transaction);
              }));
    }
    for (Future<Boolean> commit : commits) {
      assertThat(commit.get()).isTrue();
    }
    assertThat(rows(A)).isEqualTo(rows);
    assertThat(rows(B)).isEqualTo(rows);
    assertNoLeftovers();
  }

  static IntStream seeds() {
    return IntStream.range(0, 20);
  }

  /** The seed fixes the operations and their interleaving. Commits overlap whatever follows. */
  @ParameterizedTest(name = "seed {0}")
  @MethodSource("seeds")
  void everyHistoryHasASerialOrder(int seed) throws Exception {
    Random random = new Random(seed);
    List<Client> running =
        new ArrayList<>(
            Stream.generate(() -> new Client(begin(), new ArrayList<>())).limit(5).toList());
    Map<Client, Future<Boolean>> ended = new LinkedHashMap<>();
    for (int step = 0; !running.isEmpty(); step++) {
      int index = random.nextInt(running.size());
      Client client = running.get(index);
      if (client.log().size() > random.nextInt(4)) {
        running.remove(index);
        Future<Boolean> commit = threads.submit(() -> commits(client.transaction()));
        ended.put(client, commit);
        if (random.nextBoolean()) {
          commit.get();
        }
      } else {
        client.log().add(operate(client, random, step));
      }
    }
    List<List<Operation>> committed = new ArrayList<>();
    for (Map.Entry<Client, Future<Boolean>> entry : ended.entrySet()) {
      if (entry.getValue().get()) {
        committed.add(entry.getKey().log());
      }
    }
    Map<Identifier, List<String>> end = Map.of(A, rows(A), B, rows(B));
    assertThat(committed).isNotEmpty();
    assertThat(hasSerialOrder(Map.of(A, List.of(), B, List.of()), committed, end))
        .as("%s ending in %s", committed, end)
        .isTrue();
    assertNoLeftovers();
  }

  private record Client(Transaction transaction, List<Operation> log) {}

  /** A write of {@code rows}, or without a kind, a read that returned them. */
  private record Operation(Identifier table, SnapshotChange.Kind kind, List<String> rows) {
    /** Applies this to a model, and says whether a read would have returned the same there. */
    boolean replay(Map<Identifier, List<String>> model) {
      if (kind == null) {
        return model.get(table).equals(rows);
      }
      Stream<String> kept =
          switch (kind) {
            case REWRITE -> throw new IllegalArgumentException("A rewrite adds no rows.");
            case APPEND -> model.get(table).stream();
            case OVERWRITE -> Stream.empty();
            case REPLACE_PARTITIONS ->
                model.get(table).stream().filter(row -> row.charAt(0) != rows.get(0).charAt(0));
          };
      model.put(table, Stream.concat(kept, rows.stream()).sorted().toList());
      return true;
    }
  }

  private Operation operate(Client client, Random random, int step) {
    Transaction transaction = client.transaction();
    Identifier table = random.nextBoolean() ? A : B;
    if (random.nextInt(5) < 2) {
      return new Operation(table, null, read(transaction.catalog(), table));
    }
    SnapshotChange.Kind kind = SnapshotChange.Kind.values()[random.nextInt(3)];
    String row = (random.nextBoolean() ? "a" : "b") + step;
    write(transaction, kind, table, row);
    // A creator says so if it relied on the table's absence, as the save modes do.
    if (client.log().contains(new Operation(table, null, List.of()))) {
      table(transaction, table).recordRead();
    }
    return new Operation(table, kind, List.of(row));
  }

  private static boolean hasSerialOrder(
      Map<Identifier, List<String>> state,
      List<List<Operation>> left,
      Map<Identifier, List<String>> end) {
    for (List<Operation> first : left) {
      Map<Identifier, List<String>> next = new HashMap<>(state);
      List<List<Operation>> rest = new ArrayList<>(left);
      rest.remove(first);
      if (first.stream().allMatch(operation -> operation.replay(next))
          && hasSerialOrder(next, rest, end)) {
        return true;
      }
    }
    return left.isEmpty() && state.equals(end);
  }

  private static boolean commits(Transaction transaction) {
    try (transaction) {
      transaction.commit();
      return true;
    } catch (WriteException e) {
      if (e.condition() != Condition.COMMIT_CONFLICT) {
        throw e;
      }
      return false;
    }
  }
}
