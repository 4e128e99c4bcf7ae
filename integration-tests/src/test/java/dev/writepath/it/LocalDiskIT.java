package dev.writepath.it;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * A write under the rules of a real machine: permissions, the umask, and names that are no files.
 */
class LocalDiskIT {
  /** Takes from root the right to ignore permissions. Anyone else lacks it already. */
  private static final String AS_A_PLAIN_USER =
      "[ $(id -u) != 0 ] || set -- setpriv --bounding-set=-dac_override,-dac_read_search,-fowner \"$@\"";

  @TempDir Path folder;
  private Path out;

  @BeforeEach
  void writeInput() throws IOException {
    out = folder.resolve("out");
    Trees.write(folder.resolve("in/a.csv"), "id,p\n1,a\n2,b\n");
  }

  @ParameterizedTest
  @CsvSource({"077, out", "002, table:d.t"})
  void theUmaskAndAFoldersGroupBitAreHonoured(String umask, String output) throws Exception {
    Path shared = Files.createDirectory(folder.resolve("shared"));
    Files.setAttribute(shared, "unix:mode", 02775);

    after(
            "umask " + umask + "; cd shared",
            "write",
            "../in",
            output,
            "--partition-by",
            "p",
            "--warehouse",
            "lake")
        .expectExit(0);

    assertThat(Trees.list(shared)).hasSizeGreaterThan(4);
    for (String name : Trees.list(shared)) {
      int full = name.endsWith("/") ? 02777 : 0666;
      assertThat((int) Files.getAttribute(shared.resolve(name), "unix:mode") & 07777)
          .as(name)
          .isEqualTo(full & ~Integer.parseInt(umask, 8));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"append", "overwrite"})
  void aFolderThatTheCommitCannotChangeFailsTheJobBeforeItsDecision(String mode) throws Exception {
    Trees.write(out.resolve("p=a/old.json"), "{\"id\":0}\n");
    Trees.write(out.resolve("p=b/old.json"), "{\"id\":0}\n");
    Files.setAttribute(out.resolve("p=b"), "unix:mode", 0555);
    List<String> before = Trees.list(out);

    Outcome outcome = after(AS_A_PLAIN_USER, "write", "in", "out", "--mode", mode);

    assertThat(outcome.expectExit(1).err())
        .contains("p=b, and has no permission", "Nothing was published");
    assertThat(Trees.list(out)).isEqualTo(before);
  }

  @ParameterizedTest
  @CsvSource({
    "ln -s ../unmounted/b.csv in/b.csv, a link to something that is not there",
    "mkfifo in/b.csv, a pipe",
    "ln -s b.csv in/b.csv, symbolic links"
  })
  void anInputThatIsNoFileIsRefusedByName(String command, String cause) throws Exception {
    assertThat(after(command, "write", "in", "out").expectExit(2).err())
        .contains("in/b.csv", cause);
    assertThat(out).doesNotExist();
  }

  /** Runs writepath in a shell that has run {@code commands}. */
  private Outcome after(String commands, Object... arguments) throws Exception {
    return new Writepath(Path.of("sh"), folder)
        .run(
            "-c",
            commands + "; exec \"$@\"",
            "-",
            Writepath.CHECKOUT.resolve("writepath"),
            List.of(arguments));
  }
}
