package dev.writepath.commit.preset;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.journal.JournalCommitProtocol;
import dev.writepath.driver.write.Protocols;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PresetTest {
  private static final String KEY = FileCommitProtocol.PROTOCOL_CLASS.key();
  private static final String IN_SPARK = "dev.writepath.spark.JournalCommitProtocol";

  @Test
  void journalNamesTheClassThatSparkCanLoad() {
    assertThat(Preset.JOURNAL.settings()).containsEntry(KEY, IN_SPARK);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"journal", IN_SPARK, "dev.writepath.commit.journal.JournalCommitProtocol"})
  void eachNameOfTheJournalSelectsOurs(String name) {
    String selected = Protocols.settingsFor(Optional.of(name)).get(KEY);
    assertThat(FileCommitProtocol.resolve(selected)).isEqualTo(JournalCommitProtocol.class);
  }
}
