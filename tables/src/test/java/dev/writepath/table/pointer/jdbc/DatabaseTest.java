package dev.writepath.table.pointer.jdbc;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.WriteException;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** None of these connects to anything. */
class DatabaseTest {
  private static final ClassLoader LOADER = DatabaseTest.class.getClassLoader();

  @ParameterizedTest
  @ValueSource(
      strings = {
        "jdbc:postgresql://ada:hunter2@127.0.0.1/db",
        "jdbc:postgresql://127.0.0.1:port/db?password=hunter2",
        "jdbc:unknown://127.0.0.1;user=ada;password=x@hunter2",
        "jdbc:unknown://ada:hunter2?@127.0.0.1/db",
        "jdbc:unknown:thin:ada/hunter2@127.0.0.1",
        "jdbc:sqlite::memory:",
        "jdbc:sqlite:file:a?mode=memory",
        "jdbc:sqlite:"
      })
  void anUnusableUrlIsRefusedWithoutItsPassword(String url) {
    assertThatThrownBy(() -> Database.at(url, LOADER))
        .isInstanceOf(WriteException.class)
        .hasMessageContaining("The catalog cannot be jdbc:")
        .hasMessageNotContaining("hunter2")
        .hasNoCause();
  }

  @Test
  void aDriversMessageLosesThePassword() {
    String url = "jdbc:postgresql://127.0.0.1/db?user=ada&password=hunter2";
    assertThat(Database.at(url, LOADER).withoutSecrets(new SQLException(url + " refused hunter2")))
        .hasMessage("jdbc:postgresql://127.0.0.1/db refused ***")
        .hasNoCause();
  }
}
