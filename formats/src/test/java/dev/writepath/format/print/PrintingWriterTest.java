package dev.writepath.format.print;

import static dev.writepath.format.print.PrintedFiles.assertRefused;
import static dev.writepath.format.print.PrintedFiles.batch;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.job.Condition;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodecFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PrintingWriterTest {
  private static final List<String> LINES =
      IntStream.range(0, 9000).mapToObj(i -> "é😀" + i).toList();
  private static final ColumnBatch ROWS = batch("s STRING", LINES.toArray());
  private static final String TEXT = String.join("\n", LINES) + "\n";

  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "csv, compression, GZIP, part.csv.gz",
    "csv, codec, snappy, part.csv.snappy",
    "csv, codec, org.apache.hadoop.io.compress.DefaultCodec, part.csv.deflate",
    "csv, extension, gz, part.gz",
    "text, compression, bzip2, part.txt.bz2",
    "text, compression, lz4, part.txt.lz4",
    "text, compression, deflate, part.txt.deflate",
    "text, mapreduce.output.fileoutputformat.compress, true, part.txt.gz"
  })
  void theNameTellsHadoopHowToDecompress(String format, String key, String value, String name)
      throws IOException {
    Path file = PrintedFiles.write(folder, format, ROWS, Map.of(key, value));
    assertThat(file).hasFileName(name);
    try (InputStream in =
        new CompressionCodecFactory(new Configuration(false))
            .getCodec(new org.apache.hadoop.fs.Path(name))
            .createInputStream(Files.newInputStream(file))) {
      assertThat(new String(in.readAllBytes(), UTF_8)).isEqualTo(TEXT);
    }
  }

  @Test
  void theOptionBeatsHadoopsKeys() throws IOException {
    Map<String, String> keys =
        Map.of("mapreduce.output.fileoutputformat.compress", "true", "compression", "none");
    assertThat(PrintedFiles.write(folder, "json", ROWS, keys)).hasFileName("part.json");
  }

  @ParameterizedTest
  @ValueSource(strings = {"zstd", "nosuch", "java.lang.String"})
  void refusesWhatIsNoCodec(String name) {
    assertRefused(
        "json", "s STRING", Map.of("compression", name), Condition.CODEC_NOT_AVAILABLE, name);
  }

  @ParameterizedTest
  @ValueSource(strings = {"utf-8", "UTF-16", "UTF-16LE", "UTF-32", "ISO-8859-1", "US-ASCII"})
  void encodesTheFileAsAWhole(String charset) throws IOException {
    assertThat(
            PrintedFiles.write(
                folder, "csv", ROWS, PrintedFiles.likeSpark(Map.of("charset", charset))))
        .hasBinaryContent(TEXT.getBytes(charset));
  }

  @Test
  void otherEncodingsNeedTheLegacySetting() throws IOException {
    Map<String, String> keys = new HashMap<>(Map.of("encoding", "windows-1252"));
    assertRefused("csv", "s STRING", keys, Condition.INVALID_PARAMETER_VALUE, "javaCharsets");
    keys.put("spark.sql.legacy.javaCharsets", "true");
    assertThat(PrintedFiles.write(folder, "csv", batch("s STRING", "€"), keys))
        .hasBinaryContent(new byte[] {(byte) 0x80, '\n'});
  }

  @Test
  void aFileWithoutRowsHasItsHeader() throws IOException {
    assertThat(PrintedFiles.write(folder, "csv", batch("a INT, b INT"), Map.of("header", "true")))
        .hasContent("a,b\n");
  }

  @Test
  void neverReplacesAFile() throws IOException {
    Path file = Files.writeString(folder.resolve("taken"), "kept");
    OutputWriterFactory factory = PrintedFiles.prepare("text", ROWS.schema(), Map.of());
    assertThatThrownBy(() -> PrintedFiles.open(factory, file)).isInstanceOf(IOException.class);
    assertThat(file).hasContent("kept");
  }
}
