package dev.writepath.journal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.journal.JournalException.Reason;
import dev.writepath.store.Durability;
import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCall;
import dev.writepath.store.StoreCall.Kind;
import dev.writepath.store.StoreCalls;
import dev.writepath.store.StoreObserver;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JournalTest {
  private static final String ROUND = ".journal-v1-1767225600000-8c1f0e6b5a7d4392";
  private static final String STAGED = ".journal-staging-job/attempt_0/";

  @TempDir Path folder;
  private Path out;
  private FileSystem fs;
  private String storedPlan;

  /** An overwrite whose driver died after it had moved one of two files. */
  @BeforeEach
  void plantAVersionOneJournal() throws IOException {
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    fs = FileSystem.getLocal(conf);
    out = folder.resolve("out");
    try (InputStream in = requireNonNull(getClass().getResourceAsStream("version-1.decision"))) {
      storedPlan = new String(in.readAllBytes(), UTF_8);
    }
    for (String file :
        List.of(
            ROUND + ".intent",
            "p=0/new-0",
            STAGED + "p=a+b%3A/new-1",
            "p=0/old",
            "p=9/old",
            "../outside/precious")) {
      plant(file, "");
    }
    plant(ROUND + ".decision", storedPlan);
  }

  @Test
  void aStoredPlanIsFinishedEvenInAFolderThatWasMoved() throws IOException {
    out = Files.move(out, folder.resolve("moved"));

    assertThat(journal().recover()).singleElement().extracting(DecidedCommit::added).isEqualTo(2);

    assertThat(tree())
        .containsExactly("_SUCCESS", "p=0", "p=0/new-0", "p=a+b%3A", "p=a+b%3A/new-1");
  }

  @Test
  void aPlanIsWrittenAsItIsStored() throws IOException {
    java.io.ByteArrayOutputStream written = new java.io.ByteArrayOutputStream();
    DecisionFormat.write(
        DecisionFormat.read(new java.io.ByteArrayInputStream(storedPlan.getBytes(UTF_8)), "plan"),
        written);

    assertThat(written.toString(UTF_8)).isEqualTo(storedPlan);
  }

  @ParameterizedTest
  @CsvSource({
    "writepath-journal 1, writepath-journal 2, version 2",
    "end, '', means nothing",
    "p=9/old, ../outside/precious, not the job's to change",
    "p=9/old, /outside/precious, not the job's to change",
    ".journal-staging-job, p=9, not the job's to change"
  })
  void aPlanThatCannotBeTrustedIsRefused(String text, String replacement, String complaint)
      throws IOException {
    plant(ROUND + ".decision", storedPlan.replace(text, replacement));
    assertRefused(Reason.UNREADABLE, complaint);
  }

  @Test
  void anIntentOfAnotherVersionIsNotAborted() throws IOException {
    plant(".journal-v2-1.intent", "");
    assertRefused(Reason.UNREADABLE, "version 2");
  }

  @Test
  void nothingIsRemovedWhileANewFileIsMissing() throws IOException {
    Files.delete(out.resolve(STAGED + "p=a+b%3A/new-1"));
    assertRefused(Reason.OBSTRUCTED, "neither staged nor in place");
  }

  @Test
  void aFolderThatHasBecomeALinkIsNotFollowed() throws IOException {
    Path away = Files.move(out.resolve("p=9"), folder.resolve("away"));
    Files.createSymbolicLink(out.resolve("p=9"), away);

    journal().recover();

    assertThat(away.resolve("old")).exists();
    assertThat(out.resolve("p=9")).doesNotExist();
  }

  @Test
  void aCommitMakesOneCallForEachFileAndMakesThemAtOnce() throws IOException {
    journal().recover();
    Change change = append(200);
    AtomicInteger calls = new AtomicInteger();
    CountDownLatch together = new CountDownLatch(8);
    StoreObserver counter =
        new StoreObserver() {
          @Override
          public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
            calls.incrementAndGet();
            if (call.kind() == Kind.RENAME) {
              together.countDown();
              awaitOthers(together);
            }
            return proceed.call();
          }
        };

    commit(journal(), change, counter);

    assertThat(calls.get()).isBetween(200, 215);
    assertThat(out.resolve("p=1").toFile().list()).hasSize(200);
  }

  @Test
  void siblingPartitionsShareTheListingThatLooksForRoom() throws IOException {
    journal().recover();
    Change change = append(200, file -> "q=" + file);
    AtomicInteger calls = new AtomicInteger();
    StoreObserver counter =
        new StoreObserver() {
          @Override
          public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
            calls.incrementAndGet();
            return proceed.call();
          }
        };

    commit(journal(), change, counter);

    // For each file: is it staged, its move, and is it in place.
    assertThat(calls.get()).isBetween(600, 615);
  }

  @ParameterizedTest
  @ValueSource(strings = {"q=1", "q=1/r=7"})
  void aFileInTheWayOfOneOfManyPartitionsIsRefused(String obstacle) throws IOException {
    journal().recover();
    plant(obstacle, "");
    Change change = append(20, file -> "q=1/r=" + file);

    assertThatThrownBy(() -> journal().commit(change))
        .hasMessageContaining(obstacle + " for a folder, and a file has that name");
  }

  @Test
  void aDecisionThatCannotBeReadIsNotTakenForNone() throws IOException {
    Path decision = out.resolve(ROUND + ".decision");
    Files.delete(decision);
    Files.createSymbolicLink(decision, decision.getFileName());

    assertThatThrownBy(() -> journal().finishDecided()).isInstanceOf(FileSystemException.class);
  }

  @Test
  void aSyncThatFailsKeepsTheCommitFromBeingDecided() throws IOException {
    journal().recover();
    List<String> before = tree();
    Journal journal = journal();
    Change unsynced = append(3);
    Change change =
        new Change(
            unsynced.staging(),
            unsynced.files(),
            Set.of(),
            Set.of(),
            true,
            false,
            () -> {},
            new Durability(true, 8));
    StoreObserver noSyncs =
        before(
            Kind.SYNC,
            () -> {
              throw new IOException("Input/output error");
            });

    assertThatThrownBy(() -> commit(journal, change, noSyncs)).hasMessage("Input/output error");
    journal.abort(change.staging());

    assertThat(tree()).isEqualTo(before);
  }

  @Test
  void anAbortAfterTheDecisionUndoesNothing() throws IOException {
    journal().recover();
    Journal journal = journal();
    Change change = append(1);
    StoreObserver noRenames =
        before(
            Kind.RENAME,
            () -> {
              throw new IOException("No renames today");
            });

    assertThatThrownBy(() -> commit(journal, change, noRenames))
        .isInstanceOfSatisfying(
            JournalException.class, e -> assertThat(e.reason()).isEqualTo(Reason.UNKNOWN))
        .hasMessageContaining("writepath recover");
    journal.abort(change.staging());

    assertThat(journal().finishDecided()).hasSize(1);
    assertThat(out.resolve("p=1/file-0")).exists();
  }

  @Test
  void aJobWhoseRoundsAreAllAbortedGivesUpAndLeavesNothing() throws IOException {
    journal().recover();
    List<String> before = tree();
    Journal journal = journal();
    Change change = append(1);

    assertThatThrownBy(
            () -> commit(journal, change, before(Kind.PUT_IF_ABSENT, () -> journal().recover())))
        .isInstanceOfSatisfying(
            JournalException.class, e -> assertThat(e.reason()).isEqualTo(Reason.CONFLICT));
    journal.abort(change.staging());

    assertThat(tree()).isEqualTo(before);
  }

  private void assertRefused(Reason reason, String complaint) throws IOException {
    List<String> before = tree();
    assertThatThrownBy(journal()::recover)
        .isInstanceOfSatisfying(
            JournalException.class, e -> assertThat(e.reason()).isEqualTo(reason))
        .hasMessageContaining(complaint);
    assertThat(tree()).isEqualTo(before);
    assertThat(folder.resolve("outside/precious")).exists();
  }

  private Change append(int count) throws IOException {
    return append(count, file -> "p=1");
  }

  private Change append(int count, IntFunction<String> partitions) throws IOException {
    Staging staging = new Staging(fs, hadoop(out), "append");
    Staging.Attempt attempt = staging.attempt("attempt");
    Map<org.apache.hadoop.fs.Path, org.apache.hadoop.fs.Path> files = new HashMap<>();
    for (int i = 0; i < count; i++) {
      org.apache.hadoop.fs.Path staged =
          new org.apache.hadoop.fs.Path(
              attempt.stage(Optional.of(partitions.apply(i)), "file-" + i));
      fs.create(staged).close();
      files.put(staged, hadoop(out.resolve(partitions.apply(i) + "/file-" + i)));
    }
    return new Change(
        staging, files, Set.of(), Set.of(), true, false, () -> {}, new Durability(false, 8));
  }

  private static void commit(Journal journal, Change change, StoreObserver observer)
      throws IOException {
    StoreCalls.observedBy(
        observer,
        () -> {
          journal.commit(change);
          return true;
        });
  }

  private static StoreObserver before(Kind kind, IoCallable<?> action) {
    return new StoreObserver() {
      @Override
      public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
        if (call.kind() == kind) {
          action.call();
        }
        return proceed.call();
      }
    };
  }

  private static void awaitOthers(CountDownLatch together) throws IOException {
    try {
      assertThat(together.await(1, TimeUnit.MINUTES)).isTrue();
    } catch (InterruptedException e) {
      throw new IOException(e);
    }
  }

  private Journal journal() {
    return new Journal(
        fs, hadoop(out), new JournalSettings(Duration.ZERO, 8, new Turns(new Random(1))));
  }

  private static org.apache.hadoop.fs.Path hadoop(Path path) {
    return new org.apache.hadoop.fs.Path(path.toUri());
  }

  private void plant(String file, String text) throws IOException {
    Path path = out.resolve(file).normalize();
    Files.createDirectories(path.getParent());
    Files.writeString(path, text);
  }

  private List<String> tree() throws IOException {
    try (Stream<Path> walk = Files.walk(out)) {
      return walk.skip(1).map(path -> out.relativize(path).toString()).sorted().toList();
    }
  }
}
