package dev.writepath.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AtomicFilesTest {
  @TempDir java.nio.file.Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"file", "other"})
  void theFirstPutStays(String scheme) throws IOException {
    assertThat(put(scheme, "a/b", "first")).isTrue();
    assertThat(put(scheme, "a/b", "second")).isFalse();

    assertThat(folder.resolve("a/b")).hasContent("first");
    assertThat(folder.resolve("a").toFile().list()).containsExactly("b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"file", "other"})
  void aPutThatFailsHalfwayShowsNothing(String scheme) {
    AtomicFiles.Contents half =
        out -> {
          out.write(new byte[100_000]);
          assertThat(folder.resolve("b")).doesNotExist();
          throw new IOException("disk full");
        };

    assertThatThrownBy(() -> AtomicFiles.putIfAbsent(store(scheme), path("b"), half))
        .hasMessage("disk full");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void ofTwoThatRaceOneWins() throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(2);
    try {
      for (int race = 0; race < 30; race++) {
        Path file = path("race" + race);
        CyclicBarrier bothWritten = new CyclicBarrier(2);
        Callable<Boolean> put =
            () -> AtomicFiles.putIfAbsent(store("file"), file, out -> meet(bothWritten));
        List<Future<Boolean>> won = threads.invokeAll(List.of(put, put));
        assertThat(won.get(0).get()).isNotEqualTo(won.get(1).get());
      }
    } finally {
      threads.shutdownNow();
    }
  }

  @Test
  void aPutIsOneStoreCall() throws IOException {
    List<StoreCall.Kind> seen = new ArrayList<>();
    StoreObserver observer =
        new StoreObserver() {
          @Override
          public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
            seen.add(call.kind());
            return proceed.call();
          }
        };

    StoreCalls.observedBy(observer, () -> put("other", "b", "text"));

    assertThat(seen).containsExactly(StoreCall.Kind.PUT_IF_ABSENT);
  }

  private static void meet(CyclicBarrier barrier) throws IOException {
    try {
      barrier.await();
    } catch (Exception e) {
      throw new IOException(e);
    }
  }

  private boolean put(String scheme, String name, String text) throws IOException {
    return AtomicFiles.putIfAbsent(
        store(scheme), path(name), out -> out.write(text.getBytes(UTF_8)));
  }

  private Path path(String name) {
    return new Path(folder.resolve(name).toString());
  }

  /** The local disk, under a scheme that decides which way a put takes. */
  private static FileSystem store(String scheme) throws IOException {
    URI uri = URI.create(scheme + ":///");
    FileSystem fs =
        new RawLocalFileSystem() {
          @Override
          public URI getUri() {
            return URI.create(scheme + ":///");
          }

          @Override
          protected Path getInitialWorkingDirectory() {
            return new Path(scheme + ":///");
          }
        };
    fs.initialize(uri, new Configuration(false));
    return fs;
  }
}
