package dev.writepath.format.lines;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.StructType;
import dev.writepath.format.Inspection;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Options;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.fs.FileStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A declared column that no CSV or JSON file has. */
class AbsentColumnsTest {
  private static final StructType SCHEMA = StructType.parse("id INT, n INT, quantity INT");
  private static final String PART = "part-00000-0b6f1a52-3c1d-4e5f-8a9b-0c1d2e3f4a5b-c00";

  @TempDir Path folder;

  @Test
  void csvLacksWhatNoHeaderHas() throws IOException {
    assertThat(absence("csv", "in", "id,n\n1,2\n", "N,id\n3,4\n").orElseThrow())
        .contains("declares quantity,", "in0.csv");
    assertThat(absence("csv", "in", "id,n\n1,2\n", "id,Quantity\n3,4\n")).isEmpty();
    assertThat(absence("csv", "in", "id,n\n1,2\n", "3,4,5\n")).isEmpty();
  }

  @Test
  void jsonLacksWhatNoRowHas() throws IOException {
    String rows = "{\"id\":1,\"n\":null,\"Quantity\":{\"quantity\":2}}\n".repeat(9000);
    assertThat(absence("json", "in", rows, "[{\"id\":2}]").orElseThrow())
        .contains("declares quantity,", "in0.json", "Quantity");
    assertThat(absence("json", "in", rows, rows + "{\"quantity\":3}")).isEmpty();
    assertThat(absence("json", "in", "\n")).isEmpty();
  }

  @Test
  void sparksJsonMayLeaveOutAColumnOfNulls() throws IOException {
    assertThat(absence("json", "in", "{\"id\":1,\"n\":2}")).isPresent();
    assertThat(absence("json", PART, "{\"id\":1,\"n\":2}")).isEmpty();
    assertThat(absence("json", PART, "{\"id\":1,\"n\":2,\"qty\":3}")).isPresent();
  }

  private Optional<String> absence(String format, String stem, String... texts) throws IOException {
    List<FileStatus> files = new ArrayList<>();
    for (String text : texts) {
      Path file = Files.writeString(folder.resolve(stem + files.size() + "." + format), text);
      files.add(
          new FileStatus(
              Files.size(file), false, 1, 1, 0, new org.apache.hadoop.fs.Path(file.toUri())));
    }
    Inspection found =
        Formats.source(format)
            .inspect(files, Optional.of(SCHEMA), InputFixture.context(Options.NONE));
    return found.absence();
  }
}
