package dev.writepath.driver.shuffle;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.protobuf.ByteString;
import dev.writepath.job.Settings;
import dev.writepath.proto.MapStatus;
import dev.writepath.proto.PlannedFile;
import dev.writepath.proto.TaskSpec;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ShufflePlannerTest {
  private static final int ROW_BYTES = 100;

  @Test
  void everyRowIsInOneFileAndFilesAreFewAndEven() {
    Random random = new Random(1);
    for (int round = 0; round < 200; round++) {
      int target = random.nextInt(100, 20_000);
      ShufflePlanner planner =
          new ShufflePlanner(
              3,
              target,
              Settings.of(Map.of("spark.sql.adaptive.coalescePartitions.minPartitionSize", "0")));
      Map<String, String> keyOfRow = new HashMap<>();
      for (int task = 2; task >= 0; task--) {
        MapStatus.Builder status =
            MapStatus.newBuilder().setFile("m" + task).setSampleWeight(10).setSampleFileBytes(5);
        for (int block = 0, blocks = random.nextInt(8); block < blocks; block++) {
          String key = "k" + random.nextInt(4);
          int rows = random.nextInt(1, 300);
          status
              .addBlocksBuilder()
              .setKey(ByteString.copyFromUtf8(key))
              .setLength(1)
              .setRows(rows)
              .setWeight(rows * ROW_BYTES);
          for (int row = 0; row < rows; row++) {
            keyOfRow.put("m" + task + "/" + block + "/" + row, key);
          }
        }
        planner.accept(task, status.build());
      }

      Map<String, List<Integer>> filesByKey = new HashMap<>();
      Set<String> unplanned = new HashSet<>(keyOfRow.keySet());
      for (TaskSpec task : planner.plan(2).tasks()) {
        for (PlannedFile file : task.getFilesList()) {
          List<String> rows = rowsOf(file);
          assertThat(rows).allMatch(unplanned::remove);
          assertThat(rows.stream().map(keyOfRow::get).distinct()).hasSize(1);
          filesByKey
              .computeIfAbsent(keyOfRow.get(rows.get(0)), key -> new ArrayList<>())
              .add(rows.size());
        }
      }

      assertThat(unplanned).isEmpty();
      for (List<Integer> sizes : filesByKey.values()) {
        int rowsPerTarget = 2 * target / ROW_BYTES;
        assertThat(Collections.max(sizes))
            .isLessThanOrEqualTo(rowsPerTarget + rowsPerTarget / 16 + 2);
        assertThat(Collections.max(sizes) - Collections.min(sizes)).isLessThanOrEqualTo(2);
        assertThat(sizes.size() == 1 || Collections.min(sizes) >= rowsPerTarget / 2 - 1).isTrue();
      }
    }
  }

  @Test
  void smallPartitionsShareATaskAndALargeOneIsSplit() {
    ShufflePlanner planner = new ShufflePlanner(1, 100 << 20, Settings.NONE);
    MapStatus.Builder status = MapStatus.newBuilder();
    for (int block = 0; block < 1000; block++) {
      status
          .addBlocksBuilder()
          .setKey(ByteString.copyFromUtf8(block < 100 ? "small" + block : "large"))
          .setRows(1000)
          .setWeight(1 << 20);
    }
    planner.accept(0, status.build());

    assertThat(planner.plan(4).tasks())
        .extracting(TaskSpec::getFilesCount)
        .containsExactly(1, 1, 1, 1, 1, 1, 1, 1, 1, 62, 38);
  }

  private static List<String> rowsOf(PlannedFile file) {
    return file.getPartsList().stream()
        .flatMap(
            part ->
                IntStream.range(part.getFirstRow(), part.getEndRow())
                    .mapToObj(row -> part.getFile() + "/" + part.getOffset() + "/" + row))
        .toList();
  }
}
