package dev.writepath.lab.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.driver.WriteSession;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Outputs read back as they were generated, and not once they are tampered with. */
class BenchOutputTest {
  private static final Workload PARTITIONED = new Workload(1000, 2, 2, "parquet", 1, 0);
  private static final WriteSession SESSION = WriteSession.builder().open();

  @TempDir Path folder;

  @AfterAll
  static void stop() {
    SESSION.close();
  }

  @ParameterizedTest
  @CsvSource({
    "v1, parquet, 10001, 3, 0, 3",
    "v1, orc, 1000, 3, 2, 6",
    "v1, csv, 1000, 3, 2, 6",
    "v1, json, 1000, 3, 2, 6",
    "v1, parquet, 2, 5, 4, 2",
    "table, parquet, 1000, 3, 0, 3"
  })
  void anOutputHoldsTheRowsOfItsSeed(
      String protocol, String format, long rows, int tasks, int partitions, long files)
      throws IOException {
    Workload workload = new Workload(rows, tasks, partitions, format, 7, 0);
    Workload otherSeed = new Workload(rows, tasks, partitions, format, 8, 0);

    OutputDigest found = write(protocol, workload).readGenerated();

    assertThat(found.rows()).isEqualTo(rows);
    assertThat(found.files()).isEqualTo(files);
    assertThat(found.differenceFrom(expected(workload))).isEmpty();
    assertThat(found.differenceFrom(expected(otherSeed))).isPresent();
  }

  @Test
  void aFileInAnotherPartitionChangesTheChecksum() throws IOException {
    BenchOutput output = write("v1", PARTITIONED);
    Files.move(aFileOf("part=0"), folder.resolve("write/out/part=1/moved.parquet"));

    assertThat(output.readGenerated().differenceFrom(expected(PARTITIONED)).orElseThrow())
        .contains("the right number of rows, but not those");
  }

  @Test
  void aDamagedFileIsNamed() throws IOException {
    BenchOutput output = write("v1", PARTITIONED);
    Path damaged = Files.writeString(aFileOf("part=0"), "PAR1");

    assertThatThrownBy(output::readGenerated)
        .hasMessageContaining(damaged.getFileName().toString());
  }

  @Test
  void rowsHaveTheWidthAndSkewAskedFor() throws IOException {
    Workload workload = new Workload(1100, 3, 3, "csv", 1, 0, 500, 1, Mode.CREATE, 1, 0, "", "");

    OutputDigest found = write("v1", workload).readGenerated();

    assertThat(found.differenceFrom(expected(workload))).isEmpty();
    // As text, the three numbers take fewer than their 24 bytes.
    assertThat(found.bytes() / 1100).isBetween(490L, 500L);
    assertThat(workload.input().splits())
        .extracting(split -> split.end() - split.start())
        .containsExactly(600L, 300L, 200L);
    assertThat(Checksum.byPartition(workload.input()).get(0L).rows()).isBetween(550L, 650L);
    assertThat(Checksum.byPartition(workload.input()).get(2L).rows()).isBetween(160L, 240L);
  }

  private static OutputDigest expected(Workload workload) throws IOException {
    return OutputDigest.sum(Checksum.byPartition(workload.input()).values());
  }

  private BenchOutput write(String protocol, Workload workload) {
    Configuration conf = new Configuration();
    Stores.configure(conf);
    BenchOutput output =
        new BenchOutput(
            new org.apache.hadoop.fs.Path(folder.resolve("write").toUri()),
            "jdbc:sqlite:" + folder.resolve("catalog.db"),
            protocol,
            workload,
            conf);
    SESSION.write(output.request(workload.input().request().format(workload.format())));
    return output;
  }

  private Path aFileOf(String partition) throws IOException {
    try (Stream<Path> files = Files.list(folder.resolve("write/out").resolve(partition))) {
      return files.filter(file -> file.toString().endsWith(".parquet")).findAny().orElseThrow();
    }
  }
}
