package dev.writepath.store;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The way that is taken on a disk without hard links. */
class LocalCreateTest {
  @TempDir Path folder;

  @Test
  void ofRacingRenamesOneWinsAndNoLockStays() throws Exception {
    Path file = folder.resolve("decision");
    List<Callable<Optional<String>>> writers = new ArrayList<>();
    for (int i = 0; i < 8; i++) {
      String text = "writer " + i;
      Path draft = Files.writeString(folder.resolve("draft-" + i), text);
      writers.add(
          () -> LocalCreate.renameUnderLock(draft, file) ? Optional.of(text) : Optional.empty());
    }
    ExecutorService threads = Executors.newFixedThreadPool(writers.size());
    List<String> winners = new ArrayList<>();
    for (Future<Optional<String>> outcome : threads.invokeAll(writers)) {
      outcome.get().ifPresent(winners::add);
    }
    threads.shutdown();

    assertThat(winners).containsExactly(Files.readString(file));
    assertThat(folder.resolve(".decision.lock")).doesNotExist();
  }

  @Test
  void theLockFileOfAProcessThatDiedHindersNobody() throws IOException {
    Files.createFile(folder.resolve(".decision.lock"));
    Path draft = Files.writeString(folder.resolve("draft"), "plan");

    assertThat(LocalCreate.renameUnderLock(draft, folder.resolve("decision"))).isTrue();
    assertThat(folder.resolve("decision")).hasContent("plan");
  }
}
