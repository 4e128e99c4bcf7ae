package dev.writepath.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.commit.hadoop.StagedFiles;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.store.Stores;
import java.io.File;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.opentest4j.ValueWrapper;

class CommitSerializerTest {
  /** A serializable class from a jar and a package that are none of ours. */
  private static final Object FOREIGN = ValueWrapper.create("ada");

  @Test
  void plainValuesAndCollectionsPass() {
    List<Object> values =
        List.of(
            1,
            2L,
            3.0,
            'c',
            true,
            "é",
            BigDecimal.TEN,
            UUID.randomUUID(),
            Instant.EPOCH,
            ZonedDateTime.ofInstant(Instant.EPOCH, ZoneId.of("Europe/Paris")),
            EnumSet.of(DayOfWeek.MONDAY),
            Set.of(1),
            Map.of(1, 2),
            Arrays.asList(1, 2),
            new HashMap<>(Map.of(1, 2)),
            new TreeSet<>(Set.of(1)),
            new TreeMap<>(String.CASE_INSENSITIVE_ORDER),
            new ConcurrentHashMap<>(Map.of(1, 2)),
            Collections.synchronizedList(new ArrayList<>()),
            new Path("s3a://bucket/key"),
            new FileNameSpec("a", "b"));
    assertThat(roundTrip(Settings.NONE, values)).isEqualTo(values);
    assertThat(roundTrip(Settings.NONE, new long[][] {{1}})).isEqualTo(new long[][] {{1}});
    assertThat(roundTrip(Settings.NONE, null)).isNull();
  }

  @Test
  void aFileStatusPasses(@TempDir File folder) throws IOException {
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    FileSystem fs = FileSystem.getLocal(conf);
    fs.create(new Path(folder + "/file")).close();
    LocatedFileStatus located = fs.listFiles(new Path(folder + "/file"), false).next();
    for (FileStatus status : List.of(located, fs.getFileStatus(located.getPath()))) {
      FileStatus copy = (FileStatus) roundTrip(Settings.NONE, status);
      assertThat(copy).isEqualTo(status);
      assertThat(copy.getOwner()).isEqualTo(Files.getOwner(folder.toPath()).getName());
    }
  }

  @Test
  void aMessageOfFiftyMegabytesPassesAndPrintsBriefly() {
    Map<String, String> files = new HashMap<>();
    for (int i = 0; i < 50_000; i++) {
      files.put("s".repeat(500) + i, "t".repeat(500) + i);
    }
    CommitSerializer serializer = serializer(Settings.NONE);
    byte[] bytes = serializer.serialize(new TaskCommitMessage(new StagedFiles(files, Set.of())));
    assertThat(bytes.length).isGreaterThan(50_000_000);
    TaskCommitMessage message = serializer.readMessage(bytes);
    assertThat(message.payload(StagedFiles.class).absolutePathFiles().equals(files)).isTrue();
    assertThat(message.toString()).startsWith("(Map(sss").hasSizeLessThan(2_000);
  }

  @Test
  void anUnlistedClassIsRefusedWhereverItHides() {
    for (Object payload :
        List.of(FOREIGN, List.of(Map.of("key", FOREIGN)), new ValueWrapper[0][0])) {
      assertThatThrownBy(() -> roundTrip(Settings.NONE, payload))
          .hasFieldOrPropertyWithValue("condition", Condition.CLASS_NOT_ALLOWED)
          .hasMessageContaining(
              "--conf writepath.serialization.allow=org.opentest4j.ValueWrapper.");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "writepath.serialization.allow | a.B, org.opentest4j.ValueWrapper",
        "writepath.serialization.allow | org.opentest4j.*",
        "writepath.serialization.allow | org.**",
        "spark.sql.sources.commitProtocolClass | org.opentest4j.TheirProtocol"
      })
  void aSettingAllowsIt(String key, String value) {
    assertThat(roundTrip(Settings.NONE.with(key, value), FOREIGN)).hasToString(FOREIGN.toString());
  }

  @Test
  void theUsersJarAllowsItUnderAnyOfItsNames(@TempDir File folder) throws Exception {
    URI jar = FOREIGN.getClass().getProtectionDomain().getCodeSource().getLocation().toURI();
    File link = new File(folder, "my link.jar");
    Files.createSymbolicLink(link.toPath(), new File(jar).toPath());
    for (String name : List.of(jar.toString(), "other.jar, " + link)) {
      assertThat(roundTrip(Settings.NONE.with(Settings.JARS.key(), name), FOREIGN))
          .hasToString(FOREIGN.toString());
    }
  }

  @Test
  void aMalformedPatternIsABadSetting() {
    assertThatThrownBy(() -> serializer(Settings.NONE.with(AllowList.EXTRA.key(), "maxdepth=1")))
        .hasFieldOrPropertyWithValue("condition", Condition.INVALID_CONF_VALUE);
  }

  @Test
  void aFieldThatIsNotSerializableIsNamed() {
    assertThatThrownBy(() -> roundTrip(Settings.NONE, List.of(new Configuration(false))))
        .hasFieldOrPropertyWithValue("condition", Condition.CLASS_NOT_ALLOWED)
        .hasMessageContainingAll("org.apache.hadoop.conf.Configuration", "transient");
  }

  private static Object roundTrip(Settings settings, Object payload) {
    CommitSerializer serializer = serializer(settings);
    return serializer.readMessage(serializer.serialize(new TaskCommitMessage(payload))).obj();
  }

  private static CommitSerializer serializer(Settings settings) {
    return new CommitSerializer(settings, CommitSerializerTest.class.getClassLoader());
  }
}
