package dev.writepath.journal;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.journal.JournalSimulation.Shortcut;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class JournalSimulationTest {
  private static final int SEEDS = Integer.getInteger("journal.seeds", 200);

  @TempDir Path folder;
  private FileSystem fs;

  @BeforeEach
  void openStore() throws IOException {
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    fs = FileSystem.getLocal(conf);
  }

  @Test
  void everyScheduleEndsAsIfTheJobsHadRunOneAtATime() throws Exception {
    Set<SimulatedJob.Outcome> outcomes = EnumSet.noneOf(SimulatedJob.Outcome.class);
    for (int seed = 0; seed < SEEDS; seed++) {
      JournalSimulation simulation = simulation(seed, Shortcut.NONE);
      assertThat(simulation.run()).as("seed %d", seed).isEmpty();
      simulation.jobs().forEach(job -> outcomes.add(job.outcome));
    }
    assertThat(outcomes).containsExactly(SimulatedJob.Outcome.values());
  }

  @ParameterizedTest
  @EnumSource(names = "NONE", mode = EnumSource.Mode.EXCLUDE)
  void aShortcutIsCaught(Shortcut shortcut) throws Exception {
    List<String> violations = new ArrayList<>();
    for (int seed = 0; seed < SEEDS && violations.isEmpty(); seed++) {
      violations.addAll(simulation(seed, shortcut).run());
      violations.removeIf(violation -> !violation.startsWith(JournalSimulation.NOT_SERIAL));
    }
    assertThat(violations).isNotEmpty();
  }

  private JournalSimulation simulation(int seed, Shortcut shortcut) {
    return new JournalSimulation(seed, shortcut, fs, folder.resolve("seed-" + seed));
  }
}
