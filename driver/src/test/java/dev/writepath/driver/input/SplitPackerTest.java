package dev.writepath.driver.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.format.FileSplit;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;

class SplitPackerTest {
  private static final long MB = 1 << 20;

  @Test
  void aSplitIsAnEvenShareBetweenTheOpenCostAndTheMaximum() {
    assertThat(packer(Settings.NONE, 2, 1).maxSplitBytes()).isEqualTo(4 * MB);
    assertThat(packer(Settings.NONE, 2, 96).maxSplitBytes()).isEqualTo(50 * MB);
    assertThat(packer(Settings.NONE, 2, 1000).maxSplitBytes()).isEqualTo(128 * MB);
  }

  @Test
  void longSplitsGoFirstAndShortOnesShareATask() {
    long[] sizes = {10, 100, 30, 60, 20};
    assertThat(megabytes(packer(Settings.NONE, 1, sizes).pack(files(sizes))))
        .containsExactly(List.of(100L), List.of(60L, 30L, 20L), List.of(10L));
  }

  @Test
  void theNumberOfTasksCanBeCapped() {
    long[] sizes = {100, 100, 100, 100};
    Settings capped = Settings.NONE.with("spark.sql.files.maxPartitionNum", "2");
    assertThat(packer(capped, 1, sizes).pack(files(sizes))).hasSize(2);
  }

  @Test
  void noInputIsOneEmptyTask() {
    assertThat(packer(Settings.NONE, 4).pack(List.of())).containsExactly(List.of());
  }

  private static SplitPacker packer(Settings settings, int slots, long... megabytes) {
    return new SplitPacker(files(megabytes), settings, slots);
  }

  private static List<FileSplit> files(long... megabytes) {
    return LongStream.of(megabytes)
        .mapToObj(size -> new FileSplit(new Path("/in"), size * MB, 0, size * MB, Options.NONE))
        .toList();
  }

  private static List<List<Long>> megabytes(List<List<FileSplit>> tasks) {
    return tasks.stream()
        .map(task -> task.stream().map(split -> split.length() / MB).toList())
        .toList();
  }
}
