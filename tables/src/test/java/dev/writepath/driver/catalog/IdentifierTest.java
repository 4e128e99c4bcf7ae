package dev.writepath.driver.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class IdentifierTest {
  @Test
  void theLastPartIsTheName() {
    Identifier table = Identifier.parse("table:eu.münchen.orders_2-a");
    assertThat(table).isEqualTo(new Identifier(List.of("eu", "münchen"), "orders_2-a"));
    assertThat(Identifier.parse(table.location())).isEqualTo(table);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a.b",
        "table:",
        "table:a",
        "table:a.",
        "table:.a",
        "table:a..b",
        "table:../a.b",
        "table:a.b/c",
        "table:a.b\\c",
        "table:s3:a.b",
        "table:a.b c"
      })
  void aNameThatIsNoPlainFolderIsRefused(String text) {
    assertThatThrownBy(() -> Identifier.parse(text))
        .isInstanceOfSatisfying(
            WriteException.class,
            e -> assertThat(e.condition()).isEqualTo(Condition.INVALID_IDENTIFIER));
  }

  @Test
  void theConstructorChecksToo() {
    assertThatThrownBy(() -> new Identifier(List.of(".."), "a")).isInstanceOf(WriteException.class);
    assertThatThrownBy(() -> new Identifier(List.of("a"), "b".repeat(256)))
        .hasMessageContaining("255");
  }
}
