package dev.writepath.format.lines;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.luben.zstd.ZstdOutputStream;
import dev.writepath.format.registry.Formats;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class CompressedInputTest {
  private static final CompressionCodecFactory HADOOP =
      new CompressionCodecFactory(new Configuration(false));
  private static final Map<InputCodec, String> EXTENSIONS =
      Map.of(
          InputCodec.GZIP,
          ".gz",
          InputCodec.BZIP2,
          ".bz2",
          InputCodec.DEFLATE,
          ".deflate",
          InputCodec.SNAPPY,
          ".snappy",
          InputCodec.LZ4,
          ".lz4",
          InputCodec.ZSTD,
          ".zst");

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyFormatReadsWhatHadoopWrites(InputCodec codec) throws IOException {
    input(codec, "csv", compress(codec, "\uFEFFid,s\n1,\"a\nb\"\n"), "id INT, s STRING")
        .assertRows(List.of(1, "a\nb"));
    input(codec, "csv", compress(codec, ""), "id INT, s STRING").assertRows();
    input(codec, "json", compress(codec, "{\"id\":1}\n", "", "{\"id\":2}"), "id INT")
        .assertRows(List.of(1), List.of(2));
    // One large write makes a block of several chunks.
    List<String> lines =
        IntStream.range(0, 9000).mapToObj(i -> "a line that has the number " + i).toList();
    InputFixture large =
        input(codec, "text", compress(codec, String.join("\n", lines)), "s STRING");
    assertThat(large.splits(10)).hasSize(1);
    assertThat(large.rows()).isEqualTo(lines.stream().map(List::of).toList());
  }

  @ParameterizedTest
  @EnumSource
  void aCutAnywhereButBetweenMembersFails(InputCodec codec) throws IOException {
    int firstLength = compress(codec, "1\n2\n").length;
    byte[] whole = compress(codec, "1\n2\n", "3\n4\n");
    for (int length = 0; length < whole.length; length++) {
      if (length != firstLength) {
        String format = List.of("csv", "text").get(length % 2);
        assertDamaged(codec, format, Arrays.copyOf(whole, length));
      }
    }
  }

  @ParameterizedTest
  @EnumSource
  void foreignBytesFail(InputCodec codec) throws IOException {
    assertDamaged(codec, "text", "other\0\2\3 bytes, misnamed\n".getBytes(UTF_8));
    byte[] whole = compress(codec, "a\n");
    byte[] longer = Arrays.copyOf(whole, whole.length + 20);
    Arrays.fill(longer, whole.length, longer.length, (byte) 'x');
    assertDamaged(codec, "text", longer);
  }

  @ParameterizedTest
  @EnumSource(names = {"GZIP", "BZIP2", "DEFLATE", "ZSTD"})
  void aWrongChecksumFails(InputCodec codec) throws IOException {
    byte[] bytes = compress(codec, "a\n");
    bytes[bytes.length - (codec == InputCodec.GZIP ? 6 : 2)] ^= 1;
    assertDamaged(codec, "text", bytes);
  }

  @Test
  void errorsCountTheLinesOfTheText() throws IOException {
    InputCodec gzip = InputCodec.GZIP;
    input(gzip, "csv", compress(gzip, "id\n" + "1\n".repeat(99_998) + "x"), "id INT")
        .assertMalformed("line 100000, column id");
    input(gzip, "json", compress(gzip, "{}\n".repeat(99_999) + "{'id':[]}"), "id INT")
        .assertMalformed("line 100000, column id");
  }

  @ParameterizedTest
  @EnumSource
  void aFailureOfTheStoreIsNotTakenForDamage(InputCodec codec) throws IOException {
    byte[] whole = compress(codec, "a\n");
    InputFixture input = input(codec, "text", whole, "s STRING");
    Files.write(folder.resolve("data" + EXTENSIONS.get(codec)), Arrays.copyOf(whole, 5));
    assertThatThrownBy(input::rows).isInstanceOf(IOException.class).hasMessageContaining("shrunk");
  }

  /** Damage within the sample already fails the inspection. */
  private void assertDamaged(InputCodec codec, String format, byte[] bytes) {
    assertThatThrownBy(() -> input(codec, format, bytes, "s STRING").rows())
        .hasMessageContainingAll("data" + EXTENSIONS.get(codec), "cut short or corrupt");
  }

  private InputFixture input(InputCodec codec, String format, byte[] bytes, String schema)
      throws IOException {
    return new InputFixture(
        Formats.source(format), folder.resolve("data" + EXTENSIONS.get(codec)), bytes, schema);
  }

  /** Compresses each member by itself, and joins them. */
  private static byte[] compress(InputCodec codec, String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream output =
          codec == InputCodec.ZSTD
              ? new ZstdOutputStream(bytes).setChecksum(true)
              : HADOOP.getCodecByName(codec.name()).createOutputStream(bytes)) {
        output.write(member.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }
}
