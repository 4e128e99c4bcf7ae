package dev.writepath.lab.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.store.IoRunnable;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class JudgeTest {
  private static final TrialWrite APPEND = TrialWrite.standard(TrialWrite.Mode.APPEND);

  @TempDir java.nio.file.Path folder;
  private Target target;

  @BeforeEach
  void prepare() throws IOException {
    Configuration conf = new Configuration();
    Stores.configure(conf);
    target =
        Target.of(
            Subject.of("v1"),
            new TrialFolders(new Path(folder.toUri()), new Path(folder.toUri())),
            conf);
    target.prepare();
  }

  @ParameterizedTest
  @CsvSource({
    "COMMITTED, UNSAFE, SAFE",
    "FAILED, SAFE, UNSAFE",
    "UNKNOWN, SAFE, SAFE",
    "DIED, SAFE, SAFE"
  })
  void theOutcomeSaysWhichStatesAreRight(JobOutcome outcome, Verdict ifOld, Verdict ifFinished)
      throws IOException {
    assertThat(rule(APPEND, outcome).verdict()).isEqualTo(ifOld);
    finish();
    assertThat(rule(APPEND, outcome).verdict()).isEqualTo(ifFinished);
  }

  @ParameterizedTest
  @EnumSource
  void partOfAWriteIsNeverRight(JobOutcome outcome) throws IOException {
    put("p=0/a.csv", "0\n2\n");
    assertThat(rule(APPEND, outcome).verdict()).isEqualTo(Verdict.UNSAFE);
  }

  @Test
  void theReasonNamesTheFaultAndTheRows() throws IOException {
    put("p=0/a.csv", "0\n2\n4\n4\n");
    put("p=1/a.csv", "1\n3\n5\n6\n");
    Files.delete(folder.resolve("out/p=9/old.csv"));
    assertThat(rule(APPEND, JobOutcome.COMMITTED).why())
        .isEqualTo(
            "It broke. The job reported success, but 1 old row (id -10) is missing, and 1 new row"
                + " (id 7) is missing, and 1 new row (id 6) is in the wrong partition, and 1 new"
                + " row (id 4) is duplicated.");
  }

  @Test
  void anOverwriteMustReplaceWhatItsModeSays() throws IOException {
    finish();
    Files.delete(folder.resolve("out/p=0/old.csv"));
    Files.delete(folder.resolve("out/p=1/old.csv"));
    assertThat(
            rule(TrialWrite.standard(TrialWrite.Mode.DYNAMIC_OVERWRITE), JobOutcome.COMMITTED)
                .verdict())
        .isEqualTo(Verdict.SAFE);
    assertThat(rule(TrialWrite.standard(TrialWrite.Mode.OVERWRITE), JobOutcome.COMMITTED).why())
        .contains("1 old row (id -10) is left unreplaced");
  }

  @Test
  void aReaderSkipsHiddenFilesAndFailsOnTornOnes() throws IOException {
    put("_temporary/p=0/a.csv", "0\n");
    put("p=0/.a.csv", "0\n");
    assertThat(rule(APPEND, JobOutcome.FAILED).verdict()).isEqualTo(Verdict.SAFE);
    put("p=0/a.csv", "-");
    assertThat(rule(APPEND, JobOutcome.FAILED).why()).contains("a reader fails", "a.csv");
  }

  @Test
  void whatOnlyRecoveryPutsRightRecovers() throws IOException {
    put("p=0/a.csv", "0\n2\n");
    target = recoveringBy(this::finish);
    assertThat(rule(APPEND, JobOutcome.DIED).verdict()).isEqualTo(Verdict.RECOVERS);
  }

  @Test
  void aRecoveryThatPublishesAFailedJobIsUnsafe() {
    target = recoveringBy(this::finish);
    Judge.Ruling ruling = rule(APPEND, JobOutcome.FAILED);
    assertThat(ruling.verdict()).isEqualTo(Verdict.UNSAFE);
    assertThat(ruling.why()).contains("until recovery ran", "though their job failed");
  }

  @Test
  void aReplayCommandSurvivesTheShell() {
    assertThat(Subject.of("a.B$C").withConf("k", "it's").replay("--seed", "7"))
        .isEqualTo("writepath chaos --protocol 'a.B$C' --conf 'k=it'\\''s' --seed 7");
  }

  private Judge.Ruling rule(TrialWrite workload, JobOutcome outcome) {
    return Judge.rule(
        target,
        target::recover,
        List.of(List.of(new EndedJob(workload, outcome))),
        List.of("It broke."));
  }

  private void finish() throws IOException {
    put("p=0/a.csv", "0\n2\n4\n6\n");
    put("p=1/a.csv", "1\n3\n5\n7\n");
  }

  private void put(String name, String text) throws IOException {
    java.nio.file.Path file = folder.resolve("out").resolve(name);
    Files.createDirectories(file.getParent());
    Files.writeString(file, text);
  }

  private Target recoveringBy(IoRunnable recovery) {
    Target real = target;
    return (Target)
        Proxy.newProxyInstance(
            getClass().getClassLoader(),
            new Class<?>[] {Target.class},
            (proxy, method, arguments) -> {
              if (method.getName().equals("recover")) {
                recovery.run();
                return null;
              }
              return method.invoke(real, arguments);
            });
  }
}
