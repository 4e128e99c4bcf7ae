package dev.writepath.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SettingsTest {
  private static final Setting<Long> SIZE = Setting.bytes("size", "1k");
  private static final Setting<Duration> TIME = Setting.duration("time", "1s", TimeUnit.SECONDS);
  private static final Setting<Boolean> FLAG = Setting.flag("flag", false);
  private static final Setting<Integer> WHOLE = Setting.integer("whole", 4, 1);
  private static final Setting<Double> FRACTION = Setting.number("fraction", 0.5, 0, 1);
  private static final Setting<TimeUnit> UNIT = Setting.choice("unit", TimeUnit.DAYS);

  static Stream<Arguments> accepted() {
    return Stream.of(
        arguments(SIZE, "17", 17L),
        arguments(SIZE, " 128 MB", 128L << 20),
        arguments(SIZE, "3t", 3L << 40),
        arguments(TIME, "3", Duration.ofSeconds(3)),
        arguments(TIME, "100ms", Duration.ofMillis(100)),
        arguments(TIME, "2m", Duration.ofMinutes(2)),
        arguments(FLAG, "TRUE ", true),
        arguments(WHOLE, "1", 1),
        arguments(FRACTION, "1", 1.0),
        arguments(UNIT, "hours", TimeUnit.HOURS),
        arguments(Settings.TIME_ZONE, "PST", ZoneId.of("America/Los_Angeles")),
        arguments(Settings.JARS, "a.jar, b c.jar,,", List.of("a.jar", "b c.jar")));
  }

  static Stream<Arguments> refused() {
    return Stream.of(
        arguments(SIZE, "-1"),
        arguments(SIZE, "1.5g"),
        arguments(SIZE, "9999999t"),
        arguments(TIME, "1y"),
        arguments(FLAG, "yes"),
        arguments(WHOLE, "0"),
        arguments(WHOLE, "2147483648"),
        arguments(FRACTION, "NaN"),
        arguments(UNIT, "weeks"),
        arguments(Settings.TIME_ZONE, "Mars/Olympus"));
  }

  @ParameterizedTest
  @MethodSource("accepted")
  void parses(Setting<?> setting, String text, Object expected) {
    assertThat(Settings.NONE.with(setting.key(), text).get(setting)).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("refused")
  void aBadValueIsNamedWithItsKey(Setting<?> setting, String text) {
    assertThatThrownBy(() -> Settings.NONE.with(setting.key(), text).get(setting))
        .hasFieldOrPropertyWithValue("condition", Condition.INVALID_CONF_VALUE)
        .hasMessageStartingWith("The setting %s cannot be '%s': it takes ", setting.key(), text);
  }

  @Test
  void theCatalogsUrlStaysWithTheDriver() {
    Settings settings =
        Settings.of(Map.of("writepath.catalog", "jdbc:x?password=secret", "a", "b"));
    assertThat(settings.shareable()).containsOnlyKeys("a");
  }

  @Test
  void laterValuesWinAndLeaveTheOriginalAlone() {
    Settings first = Settings.of(Map.of("whole", "2"));
    assertThat(first.with("whole", "3").get(WHOLE)).isEqualTo(3);
    assertThat(first.get(WHOLE)).isEqualTo(2);
    assertThat(first.get(SIZE)).isEqualTo(1024);
  }

  @Test
  void hadoopGetsItsOwnKeysWithoutThePrefix() {
    assertThat(Settings.of(Map.of("spark.hadoop.fs.x", "1", "spark.other", "2")).forHadoop())
        .isEqualTo(Map.of("fs.x", "1"));
  }
}
