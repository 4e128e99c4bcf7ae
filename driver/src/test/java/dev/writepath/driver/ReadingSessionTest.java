package dev.writepath.driver;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.event.Call;
import dev.writepath.event.Event;
import dev.writepath.event.Step;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A session without executors, on files that another program wrote. */
class ReadingSessionTest {
  private final List<Event> events = new ArrayList<>();
  private final WriteSession session =
      WriteSession.builder().withoutExecutors().listener(events::add).open();
  @TempDir Path folder;

  @AfterEach
  void close() {
    session.close();
  }

  @Test
  void readsAFoldersRowsAsJavaValuesWithTheirPartitionColumns() throws IOException {
    write("shop=a/1.csv", "id,day,note\n1,2024-03-01,x\n2,2024-03-02,\n");
    write("shop=b/1.csv", "id,day,note\n3,2024-03-03,y\n");
    List<String> columns = new ArrayList<>();
    List<List<Object>> rows = new ArrayList<>();

    session
        .read(WriteRequest.from(folder.toString()).columnType("id", "BIGINT"))
        .forEach(
            row -> {
              columns.add(String.join(",", row.keySet()));
              rows.add(new ArrayList<>(row.values()));
            });

    assertThat(columns).containsOnly("id,day,note,shop");
    assertThat(rows)
        .containsExactly(
            Arrays.asList(1L, LocalDate.of(2024, 3, 1), "x", "a"),
            Arrays.asList(2L, LocalDate.of(2024, 3, 2), null, "a"),
            Arrays.asList(3L, LocalDate.of(2024, 3, 3), "y", "b"));
  }

  @Test
  void aLimitCountsAcrossFilesAndLeavesTheOriginalWhole() throws IOException {
    write("1.json", "{\"id\":1}\n");
    write("2.json", "{\"id\":2}\n{\"id\":3}\n");
    Rows all = session.read(folder.toString());

    assertThat(printed(all.limit(2))).containsExactly("{\"id\":1}", "{\"id\":2}");
    assertThat(printed(all.limit(0))).isEmpty();
    assertThat(printed(all)).hasSize(3);
  }

  @Test
  void listenersGetAReadsWarnings() throws IOException {
    write("1.json", "{\"id\":1}\n");
    write("old/2.json", "{\"id\":2}\n");

    assertThat(printed(session.read(folder.toString()))).hasSize(1);

    assertThat(events)
        .filteredOn(event -> event.step() == Step.WARNING)
        .singleElement()
        .satisfies(event -> assertThat(event.call().argument(Call.MESSAGE)).contains("old"));
  }

  @Test
  void aFolderHasNoSnapshots() {
    assertThatThrownBy(() -> session.read(folder.toString()).snapshot(1))
        .isInstanceOf(WriteException.class)
        .hasMessageContaining("is no table");
  }

  @Test
  void recoveryListsWhatACrashedJobLeftAndRemovesItOnlyWhenAsked() throws IOException {
    write("_temporary/0/task_1/part-0", "rows");

    assertThat(session.recover(folder.toString(), Optional.empty(), false).kept()).hasSize(1);
    assertThat(session.recover(folder.toString(), Optional.of(Duration.ZERO), true).removed())
        .hasSize(1);
    assertThat(folder.resolve("_temporary")).exists();

    session.recover(folder.toString(), Optional.of(Duration.ZERO), false);
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void aWriteIsRefusedBeforeAnythingChanges() throws IOException {
    write("in.csv", "id\n1\n");
    WriteRequest request =
        WriteRequest.from(folder.resolve("in.csv").toString()).to(folder.resolve("out").toString());

    assertThatThrownBy(() -> session.write(request))
        .isExactlyInstanceOf(WriteException.class)
        .hasMessageContaining("no executors");
    assertThat(folder.resolve("out")).doesNotExist();
    assertThat(session.executors()).isEmpty();
  }

  private void write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    Files.writeString(folder.resolve(name), text);
  }

  private static List<String> printed(Rows rows) throws IOException {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    rows.printJson(out);
    return out.toString(UTF_8).lines().toList();
  }
}
