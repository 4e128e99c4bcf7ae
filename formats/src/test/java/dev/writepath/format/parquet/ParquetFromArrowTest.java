package dev.writepath.format.parquet;

import static dev.writepath.format.parquet.SourceFixture.foreign;
import static dev.writepath.format.parquet.SourceFixture.inspect;
import static dev.writepath.format.parquet.SourceFixture.rows;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.aayushatharva.brotli4j.Brotli4jLoader;
import com.aayushatharva.brotli4j.encoder.Encoder;
import com.google.flatbuffers.FlatBufferBuilder;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.CodecFactory;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What pandas and pyarrow write, and Spark does not. */
class ParquetFromArrowTest {
  private static final Map<String, String> NONE = Map.of();

  @SuppressWarnings("NullAway.Init")
  @TempDir
  Path folder;

  @Test
  void brotliPagesAreRead() throws IOException {
    MessageType schema =
        MessageTypeParser.parseMessageType("message m { required binary s (STRING); }");
    Path file = folder.resolve("brotli.parquet");
    String text = "the quick brown fox ".repeat(500);
    try (var writer =
        ExampleParquetWriter.builder(new LocalOutputFile(file))
            .withType(schema)
            .withCodecFactory(new NativeBrotli())
            .withCompressionCodec(CompressionCodecName.BROTLI)
            .build()) {
      writer.write(new SimpleGroup(schema).append("s", text));
    }

    assertThat(ParquetFiles.footer(file).getBlocks().get(0).getCompressedSize()).isLessThan(500);
    assertThat(rows("", NONE, file)).isEqualTo("[" + text + "]");
  }

  @ParameterizedTest
  @CsvSource({
    "003e, 1.5",
    "0080, -0.0",
    "ff7b, 65504",
    "0100, 0x1p-24",
    "ff03, 0x3ffp-24",
    "00fc, -Infinity",
    "007e, NaN"
  })
  void float16IsAFloat(String stored, String value) throws IOException {
    Path file = bytes("fixed_len_byte_array(2) c (FLOAT16)", HexFormat.of().parseHex(stored));

    assertThat(rows("", NONE, file)).isEqualTo("[" + Float.parseFloat(value) + "]");
    assertThat(rows("c DOUBLE", NONE, file)).isEqualTo("[" + Double.parseDouble(value) + "]");
  }

  @ParameterizedTest
  @CsvSource({
    "MICROS, 30600000000, 08:30:00",
    "MICROS, 86399250000, 23:59:59.25",
    "NANOS, 1, 00:00:00.000000001",
    "MICROS, -90000000001, -25:00:00.000001"
  })
  void aTimeIsTextWithEveryDigit(String unit, long stored, String text) throws IOException {
    Path file =
        foreign(
            folder, "required int64 t (TIME(%s,true));".formatted(unit), row -> row.add(0, stored));

    assertThat(rows("", NONE, file)).isEqualTo("[" + text + "]");
    assertThat(rows("t BIGINT", NONE, file)).isEqualTo("[" + stored + "]");
  }

  @Test
  void aTimeInMillisecondsIsSpelledAlike() throws IOException {
    Path file =
        foreign(folder, "required int32 t (TIME(MILLIS,false));", row -> row.add(0, 86_399_250));

    assertThat(rows("", NONE, file)).isEqualTo("[23:59:59.25]");
  }

  @Test
  void aUuidAndAWideDecimalAreText() throws IOException {
    Path uuid =
        bytes(
            "fixed_len_byte_array(16) c (UUID)",
            HexFormat.of().parseHex("f123456789abcdef0123456789abcdef"));
    Path wide =
        bytes("binary c (DECIMAL(76,2))", new BigInteger("-" + "9".repeat(50)).toByteArray());

    assertThat(rows("", NONE, uuid, wide))
        .isEqualTo("[f1234567-89ab-cdef-0123-456789abcdef] [-" + "9".repeat(48) + ".99]");
  }

  @Test
  void durationsInAnyUnitAreEqualIntervalsAtAnyDepth() throws IOException {
    Path[] files = {
      duration(TimeUnit.SECOND, 90),
      duration(TimeUnit.MILLISECOND, 90_000),
      duration(TimeUnit.MICROSECOND, 90_000_000),
      duration(TimeUnit.NANOSECOND, 90_000_000_000L)
    };

    assertThat(rows("", NONE, files) + " ").isEqualTo("[7, PT1M30S, [PT1M30S]] ".repeat(4));
    assertThat(rows("took STRING", NONE, files) + " ")
        .isEqualTo("[INTERVAL '0 00:01:30' DAY TO SECOND] ".repeat(4));
    assertThat(rows("took BIGINT", NONE, files[0])).isEqualTo("[90]");
    assertThatThrownBy(() -> inspect("took BIGINT", NONE, files))
        .hasMessageContainingAll("took", files[0].toString(), files[1].toString());
  }

  @Test
  void aDurationThatNoIntervalHoldsFailsByName() throws IOException {
    Path fine = duration(TimeUnit.NANOSECOND, -1001);
    Path huge = duration(TimeUnit.SECOND, Long.MAX_VALUE / 1000);

    assertThatThrownBy(() -> rows("", NONE, fine))
        .hasMessageContainingAll("took", fine.toString(), "truncateNanos");
    assertThat(rows("", Map.of("truncateNanos", "true"), fine)).contains("PT-0.000001S");
    assertThatThrownBy(() -> rows("", NONE, huge)).hasMessageContainingAll("took", huge.toString());
  }

  @Test
  void aDamagedArrowSchemaIsNotTakenForNone() throws IOException {
    Path file =
        foreign(
            folder,
            "required int64 n;",
            Map.of("ARROW:schema", "/////3gAAAAQ"),
            row -> row.add(0, 1L));

    assertThatThrownBy(() -> rows("", NONE, file))
        .hasMessageContainingAll("ARROW:schema", file.toString());
  }

  @Test
  void anEmptyDataFrameAddsNothing() throws IOException {
    ByteArrayOutputStream footer = new ByteArrayOutputStream();
    Util.writeFileMetaData(
        new FileMetaData(
            2,
            List.of(new SchemaElement("schema").setNum_children(0)),
            0,
            List.of(new RowGroup(List.of(), 0, 0))),
        footer);
    byte[] magic = "PAR1".getBytes(US_ASCII);
    ByteBuffer bytes = ByteBuffer.allocate(footer.size() + 12).order(ByteOrder.LITTLE_ENDIAN);
    bytes.put(magic).put(footer.toByteArray()).putInt(footer.size()).put(magic);
    Path empty = Files.write(folder.resolve("empty.parquet"), bytes.array());

    assertThat(rows("", NONE, empty, foreign(folder, "required int32 n;", row -> row.add(0, 1))))
        .isEqualTo("[1]");
    assertThatThrownBy(() -> inspect("", NONE, empty)).hasMessageContaining(empty + " has none");
  }

  private Path bytes(String field, byte[] value) throws IOException {
    return foreign(
        folder, "required " + field + ";", row -> row.add(0, Binary.fromConstantByteArray(value)));
  }

  /**
   * Arrow's schema lacks the first column, as after a tool added one and kept the footer's keys.
   */
  private Path duration(short unit, long count) throws IOException {
    FlatBufferBuilder out = new FlatBufferBuilder();
    int took = field(out, "took", Type.Duration, Duration.createDuration(out, unit));
    int item = field(out, "item", Type.Duration, Duration.createDuration(out, unit));
    int fields =
        Schema.createFieldsVector(out, new int[] {took, field(out, "laps", Type.List, 0, item)});
    int schema = Schema.createSchema(out, (short) 0, fields, 0, 0);
    out.finish(Message.createMessage(out, MetadataVersion.V5, MessageHeader.Schema, schema, 0, 0));
    byte[] message = out.sizedByteArray();
    ByteBuffer framed = ByteBuffer.allocate(message.length + 8).order(ByteOrder.LITTLE_ENDIAN);
    framed.putInt(-1).putInt(message.length).put(message);
    return foreign(
        folder,
        "required int64 id; required int64 took; repeated int64 laps;",
        Map.of("ARROW:schema", Base64.getEncoder().encodeToString(framed.array())),
        row -> row.append("id", 7L).append("took", count).append("laps", count));
  }

  private static int field(
      FlatBufferBuilder out, String name, byte kind, int type, int... children) {
    return Field.createField(
        out,
        out.createString(name),
        true,
        kind,
        type,
        0,
        Field.createChildrenVector(out, children),
        0);
  }

  /** Google's encoder, which orc-core brings. */
  @SuppressWarnings("deprecation")
  private static final class NativeBrotli extends CodecFactory {
    NativeBrotli() {
      super(new Configuration(false), 0);
      Brotli4jLoader.ensureAvailability();
    }

    @Override
    protected BytesCompressor createCompressor(CompressionCodecName codec) {
      return new BytesCompressor() {
        @Override
        public BytesInput compress(BytesInput page) throws IOException {
          return BytesInput.from(Encoder.compress(page.toByteArray()));
        }

        @Override
        public CompressionCodecName getCodecName() {
          return codec;
        }

        @Override
        public void release() {}
      };
    }
  }
}
