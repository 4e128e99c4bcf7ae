package dev.writepath.driver.stream;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class InferredColumnsTest extends StreamFixture {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          v\\n7\\n | v\\n7\\n01234\\n | {"v":7}
          v\\n7\\n | v\\n7\\n+1234\\n | {"v":7}
          v\\n0.5\\n | v\\n0.5\\n0.12345678901234567891\\n | {"v":0.5}
          v\\n2024-12-31\\n | v\\n2024-12-31\\n2024-12-31 10:00:00\\n | {"v":"2024-12-31"}
          v;w\\n1,5;a\\n | v;w\\n1,5;a\\n01,5;a\\n | {"v":1.5,"w":"a"}
          {"v":[0.5]}\\n | {"v":[0.5]}\\n{"v":[9007199254740993]}\\n | {"v":[0.5]}
          {"s":{"v":"2024-12-31"}}\\n | {"s":{"v":"2024-12-31"}}\\n{"s":{"v":"2024"}}\\n | {"s":{"v":"2024-12-31"}}
          """)
  void aValueThatTheStreamsTypeWouldChangeIsABadRow(String first, String later, String good)
      throws IOException {
    arrive("a", first.translateEscapes());
    run(inferring());
    arrive("b", later.translateEscapes());

    assertThatThrownBy(() -> run(inferring())).hasMessageContainingAll("b.csv", "--bad-rows");
    assertThat(rows()).isEqualTo(good);

    run(inferring().badRows(folder + "/bad"));
    assertThat(rows()).isEqualTo(good + " " + good);
    assertThat(badRows()).hasSize(1);
  }

  @Test
  void laterBatchesKeepTheirNotationsAndTheStreamsSettleDoubts() throws IOException {
    arrive("a", "id;day;price\n1;31/12/2024;1,5\n");
    arrive("b", "Price;id;day\n2,5;2;30/12/2024\n");
    arrive("c", "id;day\n3;29/12/2024\n");
    run(inferring().inputOption("maxFilesPerTrigger", "1"));
    arrive("d", "id;day;price\n4;01/02/2024;1,234\n");
    run(inferring());

    assertThat(rows().split(" ", -1))
        .containsExactly(
            "{\"id\":1,\"day\":\"2024-12-31\",\"price\":1.5}",
            "{\"id\":2,\"day\":\"2024-12-30\",\"price\":2.5}",
            "{\"id\":3,\"day\":\"2024-12-29\"}",
            "{\"id\":4,\"day\":\"2024-02-01\",\"price\":1.234}");
  }

  @Test
  void aFolderWhoseValueWouldChangeStopsTheStream() throws IOException {
    Files.createDirectories(folder.resolve("in/zip=12"));
    Files.createDirectories(folder.resolve("in/zip=012"));
    arrive("zip=12/a", "id\n1\n");
    run(inferring());
    arrive("zip=012/a", "id\n2\n");

    assertThatThrownBy(() -> run(inferring())).hasMessageContaining("column zip is STRING");
  }

  private WriteRequest.Builder inferring() {
    return WriteRequest.from(folder + "/in").format("json");
  }
}
