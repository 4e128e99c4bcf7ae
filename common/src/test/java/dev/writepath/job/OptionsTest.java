package dev.writepath.job;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.ZoneId;
import java.util.Map;
import org.junit.jupiter.api.Test;

class OptionsTest {
  private static final Setting<Boolean> HEADER = Setting.flag("header", false);

  @Test
  void namesIgnoreCase() {
    Options options = Options.of(Map.of("HEADER", "false")).with("Header", "true");
    Options same = Options.of(Map.of("header", "true"));
    assertThat(options.get(HEADER)).isTrue();
    assertThat(options).isEqualTo(same).hasSameHashCodeAs(same).isNotEqualTo(Options.NONE);
  }

  @Test
  void anOptionBeatsTheSettingBehindIt() {
    Settings settings = Settings.NONE.with(Settings.TIME_ZONE.key(), "Asia/Tokyo");
    assertThat(Options.NONE.timeZone(settings)).isEqualTo(ZoneId.of("Asia/Tokyo"));
    assertThat(Options.NONE.with("timezone", "+05:30").timeZone(settings))
        .isEqualTo(ZoneId.of("+05:30"));
  }

  @Test
  void aBadValueIsBlamedOnTheOption() {
    assertThatThrownBy(() -> Options.NONE.with("header", "1").get(HEADER))
        .hasFieldOrPropertyWithValue("condition", Condition.INVALID_OPTION_VALUE)
        .hasMessage("The option header cannot be '1': it takes true or false.");
  }
}
