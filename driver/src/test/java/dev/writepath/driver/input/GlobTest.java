package dev.writepath.driver.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.StructType;
import dev.writepath.format.FormatContext;
import dev.writepath.format.PreferredTypes;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.layout.Glob;
import dev.writepath.store.Stores;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GlobTest {
  @TempDir Path folder;

  @BeforeEach
  void input() throws IOException {
    for (String shop : List.of("a", "b")) {
      Files.createFile(
          Files.createDirectories(folder.resolve("my in/year=2024/raw/shop=" + shop))
              .resolve("x.csv"));
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "*/*/*/*.csv | year INT, shop STRING",
        "year=*/raw | year INT, shop STRING",
        "*/raw/shop=a/x.csv | year INT, shop STRING",
        "{year=2024/raw,other}/*/x.csv | year INT, shop STRING",
        "year=2024/raw/shop=* | shop STRING",
        "year=2024/raw/shop={a,b}/*.csv | shop STRING",
        "year=2024/raw/shop=[a] | shop STRING",
        "year=2024/raw/shop=a/*.csv | ''"
      })
  void keepsThePartitionColumnsBelowItsPrefix(String glob, String columns) throws IOException {
    assertThat(columns(glob, Options.NONE, Settings.NONE)).isEqualTo(columns);
  }

  @Test
  void optionsAndSparksDefaultsDecideOtherwise() throws IOException {
    String glob = "year=2024/raw/*/*.csv";

    assertThat(columns(glob, Options.NONE.with("basePath", folder.toString()), Settings.NONE))
        .isEqualTo("year INT, shop STRING");
    assertThat(columns(glob, Options.NONE.with("recursiveFileLookup", "true"), Settings.NONE))
        .isEmpty();
    assertThat(
            columns(glob, Options.NONE, Settings.NONE.with(Map.of("writepath.defaults", "spark"))))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "/in/*.csv | /in/a.csv | true",
        "/in/*.csv | /in/a.html | false",
        "/in/*.csv | /in/sub/a.csv | false",
        "/in/* | /in/sub/a.html | true",
        "/in/* | /in/_a.html | false",
        "/in/*/* | /in/a.html | false",
        "/in/{a/b,c}/* | /in/a/b/x | true",
        "/i*/a | /in/a | true",
        "/in/* | /out/a | false"
      })
  void coversWhatItWouldRead(String glob, String file, boolean covered) throws IOException {
    assertThat(Glob.of(local(glob)).orElseThrow().covers(local(file))).isEqualTo(covered);
  }

  private static org.apache.hadoop.fs.Path local(String path) {
    return new org.apache.hadoop.fs.Path("file", null, path);
  }

  private String columns(String glob, Options options, Settings settings) throws IOException {
    Configuration conf = new Configuration(false);
    Stores.configure(conf);
    FormatContext context = new FormatContext(options, settings, conf);
    InputListing listing =
        InputListing.of(List.of(folder + "/my in/" + glob), context, warning -> {});
    return new PartitionColumns(listing, context)
        .schema(StructType.of(), StructType.of(), PreferredTypes.NONE)
        .ddl();
  }
}
