package dev.writepath.lab.powercut;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** An overwrite of {@code out/old} by {@code stage/new}, with one sync or another left out. */
class DiskModelTest {
  private final DiskModel disk = new DiskModel();

  @BeforeEach
  void stage() {
    holds("out/", "out/old", "stage/");
    disk.syncFile("out/old", "a".getBytes(UTF_8));
    disk.syncAllFolders();
    holds("out/", "out/old", "stage/", "stage/new");
  }

  @Test
  void aFileNeedsOneSyncForItsBytesAndOneForItsName() {
    assertThat(states()).containsExactly("out/old=a", "out/old=a stage/new=");
    disk.syncFile("stage/new", "b".getBytes(UTF_8));
    assertThat(states()).containsExactly("out/old=a", "out/old=a stage/new=b");
    disk.syncFolder("stage");
    assertThat(states()).containsExactly("out/old=a stage/new=b");
  }

  @Test
  void aRemovalCanOutlastTheRenameBeforeIt() {
    syncTheNewFile();
    disk.rename("stage/new", "out/new");
    holds("out/", "out/new");

    assertThat(states())
        .containsExactlyInAnyOrder(
            "out/old=a stage/new=b", "out/new=b", "", "out/new=b out/old=a", "out/old=a");
    disk.syncFolder("out");
    assertThat(states()).containsOnly("out/new=b");
  }

  @Test
  void aRenameIntoAFolderThatIsLostLeavesItsSource() {
    syncTheNewFile();
    disk.rename("stage/new", "out/p/new");
    disk.syncFolder("out/p");

    assertThat(states()).containsOnly("out/old=a stage/new=b", "out/old=a out/p/new=b");
  }

  @Test
  void aRenamedFolderBringsOnlyTheEntriesThatWereSynced() {
    disk.syncFile("stage/new", "b".getBytes(UTF_8));
    disk.rename("stage", "out/p");
    disk.syncFolder("out");

    assertThat(states()).containsOnly("out/old=a", "out/old=a out/p/new=b");
  }

  @Test
  void aFileThatWasReplacedComesBackOnlyIfTheRenameIsLost() {
    syncTheNewFile();
    disk.rename("stage/new", "out/old");

    assertThat(states()).containsOnly("out/old=a stage/new=b", "out/old=b");
  }

  private void syncTheNewFile() {
    disk.syncFile("stage/new", "b".getBytes(UTF_8));
    disk.syncFolder("stage");
  }

  private void holds(String... paths) {
    SortedMap<String, Boolean> listing = new TreeMap<>();
    for (String path : paths) {
      listing.put(path.replaceFirst("/$", ""), path.endsWith("/"));
    }
    disk.update(listing);
  }

  private List<String> states() {
    return disk.crashStates().keySet().stream()
        .map(
            tree ->
                tree.files().entrySet().stream()
                    .map(file -> file.getKey() + "=" + new String(file.getValue().array(), UTF_8))
                    .collect(Collectors.joining(" ")))
        .distinct()
        .toList();
  }
}
