package dev.writepath.it.input;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.writepath.event.Step;
import dev.writepath.it.support.DuckDb;
import dev.writepath.it.support.Gate;
import dev.writepath.it.support.Trees;
import dev.writepath.it.support.Writepath;
import dev.writepath.it.support.Writepath.Outcome;
import dev.writepath.it.support.Writepath.Running;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Detection in the summary, {@code --column-type}, {@code --bad-rows} and {@code --dry-run}. */
class InputFlagsIT {
  @TempDir Path folder;
  private Writepath writepath;

  @BeforeEach
  void writeInput() throws IOException {
    Trees.write(folder.resolve("in.csv"), "id;zip\n1;10115\n2;20095\n");
    writepath = new Writepath(folder);
  }

  @Test
  void oneColumnCanBeFixedAndTheSummarySaysWhatWasDetected() throws Exception {
    Outcome outcome =
        writepath.run("write", "in.csv", "out", "--column-type", "zip=STRING").expectExit(0);

    assertThat(outcome.out()).contains("Detected: csv", ";");
    assertThat(DuckDb.select("DISTINCT typeof(id), typeof(zip)", folder.resolve("out")))
        .containsExactly("INTEGER|VARCHAR");
  }

  @Test
  void aDryRunSaysWhatWouldBeReplacedAndChangesNothing() throws Exception {
    Trees.write(folder.resolve("out/old.csv"), "old\n");
    List<String> before = Trees.list(folder);

    JsonNode plan =
        writepath
            .run(
                "write",
                "in.csv",
                "out",
                "--mode",
                "overwrite",
                "--protocol",
                "v1",
                "--dry-run",
                "--json")
            .expectExit(0)
            .json();

    assertThat(plan.get("schema").asText()).isEqualTo("id INT, zip INT");
    assertThat(plan.get("tasks").asInt()).isEqualTo(1);
    assertThat(plan.at("/replaces/0/bytes").asLong()).isEqualTo(4);
    assertThat(Trees.list(folder)).isEqualTo(before);
  }

  @Test
  void badRowsAreSavedOnceThoughTheirTaskRunsTwice() throws Exception {
    Trees.write(
        folder.resolve("in.csv"), "id,key\n1,a\n2,b,extra\n3," + "x".repeat(300) + "\n4,a\n");
    Gate gate = new Gate(folder);
    Running job =
        writepath.start(
            "write",
            "in.csv",
            "out",
            "--partition-by",
            "key",
            "--bad-rows",
            "bad",
            "--json",
            gate.before(Step.COMMIT_TASK, 0));
    gate.awaitArrival().destroyForcibly();

    JsonNode result = job.await().expectExit(0).json();

    assertThat(result.get("attempts").asInt()).isEqualTo(2);
    assertThat(result.get("badRows").asInt()).isEqualTo(2);
    assertThat(DuckDb.select("id", folder.resolve("out"))).containsExactly("1", "4");
    assertThat(Trees.list(folder.resolve("bad"))).hasSize(1);
    List<String> saved = Files.readAllLines(Trees.visibleFiles(folder.resolve("bad")).get(0));
    assertThat(saved).hasSize(2);
    assertThat(new ObjectMapper().readTree(saved.get(0)).get("row").asText())
        .isEqualTo("2,b,extra");
    assertThat(saved.get(1)).contains("\"line\":4", "\"column\":\"key\"");
  }

  @Test
  void aStreamDoesNotDropAColumnThatAppearsLater() throws Exception {
    Trees.write(folder.resolve("inbox/1.jsonl"), "{\"a\":1}\n");
    List<String> stream =
        List.of("stream", "inbox", "out", "--checkpoint", "state", "--available-now");
    writepath.run(stream).expectExit(0);
    Trees.write(folder.resolve("inbox/2.jsonl"), "{\"a\":2,\"late\":3}\n");

    Outcome second = writepath.run(stream);

    assertThat(second.exitCode()).isNotZero();
    assertThat(second.err()).contains("column late");
  }
}
