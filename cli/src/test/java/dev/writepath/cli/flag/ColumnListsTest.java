package dev.writepath.cli.flag;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ColumnListsTest {
  @Test
  void onlyCommasOutsideParenthesesAndBackquotesSeparate() {
    assertThat(ColumnLists.names(List.of("day(at), bucket(16, id),`net, EUR`", "a(,b")))
        .containsExactly("day(at)", "bucket(16, id)", "net, EUR", "a(", "b");
  }
}
