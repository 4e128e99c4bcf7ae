package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real disks that refuse: each is a tmpfs that only the command under test sees. */
@EnabledOnOs(OS.LINUX)
class DiskFaultsIT {
  private static final String LAUNCHER = Writepath.CHECKOUT.resolve("writepath").toString();

  @TempDir Path folder;

  @BeforeEach
  void writeInput() throws IOException {
    Random random = new Random(1);
    Trees.write(
        folder.resolve("in.csv"),
        random.longs(50_000).mapToObj(id -> id + "\n").collect(Collectors.joining("", "id\n", "")));
    Files.createDirectory(folder.resolve("disk"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      ro | "$0" write in.csv table:a.b --warehouse disk --json | READ_ONLY_DISK | after 1 attempt
      size=64k | "$0" write in.csv disk/out --json; test ! -e disk/out | DISK_FULL | after 1 attempt
      noexec | TMPDIR=disk "$0" write in.csv out --json; test ! -e out | TEMP_FOLDER_UNUSABLE | noexec
      size=64k | TMPDIR=disk "$0" write in.csv table:a.b --warehouse . --catalog jdbc:sqlite:c.db --json | TEMP_FOLDER_UNUSABLE | sqlite
      """)
  void theCauseIsNamed(String mount, String command, String condition, String words)
      throws Exception {
    String prefix = "mount -t tmpfs -o %s tmpfs disk".formatted(mount);
    assumeTrue(shell("unshare -rm " + prefix).exitCode() == 0, "No mount namespace can be made.");

    Outcome outcome = shell("unshare -rm sh -c '%s; %s' \"$0\"".formatted(prefix, command));

    assertThat(outcome.condition()).as(outcome.err()).isEqualTo(condition);
    assertThat(outcome.err()).contains(words, "disk");
    if (command.contains("; test")) {
      outcome.expectExit(0);
    }
  }

  @Test
  void catFailsOnAFullDiskAndIsQuietOnAClosedPipe() throws Exception {
    assertThat(shell("\"$0\" cat in.csv >/dev/full").expectExit(1).err())
        .contains("DISK_FULL", "Standard output");
    assertThat(shell("{ \"$0\" cat in.csv; echo $? >&2; } | head -1").err()).isEqualTo("0\n");
  }

  @Test
  void standardInputIsRefusedByName() throws Exception {
    assertThat(shell("\"$0\" write - out <in.csv").expectExit(2).err()).contains("standard input");
  }

  private Outcome shell(String script) throws Exception {
    return new Writepath(Path.of("/bin/sh"), folder).run("-c", script, LAUNCHER);
  }
}
