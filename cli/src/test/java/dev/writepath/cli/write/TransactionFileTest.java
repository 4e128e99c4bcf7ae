package dev.writepath.cli.write;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.cli.console.Console;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TransactionFileTest {
  @TempDir Path folder;

  @Test
  void eachLineIsAWriteWithItsOwnFlags() throws IOException {
    List<WriteRequest> writes =
        read(
            "write 'a b.csv' table:db.a --mode append --conf k=v --warehouse lake\n\ntable:db.a table:db.b\n");

    assertThat(writes).extracting(WriteRequest::output).containsExactly("table:db.a", "table:db.b");
    assertThat(writes.get(0).inputs()).containsExactly("a b.csv");
    assertThat(writes)
        .extracting(WriteRequest::mode)
        .containsExactly(SaveMode.APPEND, SaveMode.ERROR_IF_EXISTS);
    assertThat(writes)
        .extracting(write -> write.settings().asMap())
        .containsExactly(Map.of("k", "v"), Map.of());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "in table:db.b --nonesuch",
        "in table:db.b --executors 2",
        "in table:db.b --mode sometimes",
        "in table:db.b --warehouse other",
        "in table:db.b --schema 'id INT",
        "in folder",
        "in table:",
        "write"
      })
  void aBadLineIsNamed(String line) {
    assertThatThrownBy(() -> read("in table:db.a\n# next\n" + line))
        .isInstanceOf(WriteException.class)
        .hasMessageContaining("script, line 3: ");
  }

  @Test
  void aFileWithNoWriteIsRefused() {
    assertThatThrownBy(() -> read("# nothing\n")).hasMessageContaining("holds no write");
  }

  private List<WriteRequest> read(String text) throws IOException {
    Path file = Files.writeString(folder.resolve("script"), text);
    return new TransactionFile(
            file.toString(),
            new Console(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false),
            Settings.NONE.with("writepath.warehouse", "lake"))
        .read();
  }
}
