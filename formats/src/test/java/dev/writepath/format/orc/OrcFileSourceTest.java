package dev.writepath.format.orc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.StructType;
import dev.writepath.data.Values;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.job.Condition;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Timestamp;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import org.apache.hadoop.fs.BufferedFSInputStream;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FSInputStream;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.hive.ql.exec.vector.BytesColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.LongColumnVector;
import org.apache.hadoop.hive.ql.exec.vector.TimestampColumnVector;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class OrcFileSourceTest {
  /** A store whose connection breaks at the first read. */
  static final class BrokenFileSystem extends RawLocalFileSystem {
    @Override
    public FSDataInputStream open(org.apache.hadoop.fs.Path path, int bufferSize)
        throws IOException {
      return new FSDataInputStream(
          new BufferedFSInputStream(
              new FSInputStream() {
                @Override
                public int read() throws IOException {
                  throw new IOException("Connection reset");
                }

                @Override
                public int read(byte[] buffer, int offset, int length) throws IOException {
                  return read();
                }

                @Override
                public void seek(long position) {}

                @Override
                public long getPos() {
                  return 0;
                }

                @Override
                public boolean seekToNewSource(long position) {
                  return false;
                }
              },
              bufferSize));
    }
  }

  @TempDir Path folder;

  @Test
  void schemasAreMergedByName() throws IOException {
    Path first = write("id INT, p STRUCT<x: FLOAT>", List.of(1, List.of(1.5f)));
    Path second =
        write(
            "P STRUCT<y: STRING, X: DOUBLE>, ID BIGINT, more DATE",
            Arrays.asList(List.of("y", 2.5), 2L, null));

    assertThat(OrcFiles.inspect(Optional.empty(), first, second).schema().ddl())
        .isEqualTo("id BIGINT, p STRUCT<x: DOUBLE, y: STRING>, more DATE");
    assertThat(OrcFiles.read(first, second))
        .containsExactly(
            Arrays.asList(1L, Arrays.asList(1.5, null), null),
            Arrays.asList(2L, List.of(2.5, "y"), null));
    Path third = write("id STRING", List.of("3"));
    OrcFiles.assertRefused(
        () -> OrcFiles.read(first, third),
        Condition.CANNOT_MERGE_SCHEMAS,
        "column id",
        third.toString());
  }

  @Test
  void declaredColumnsWidenOrAreRefused() throws IOException {
    Path file =
        write(
            "a INT, b INT, c DECIMAL(4,1), unwanted STRING",
            List.of(1, 2, new BigDecimal("-1.5"), "x"));
    String ddl = "c DECIMAL(30,2), A DOUBLE, b DECIMAL(12,2), absent INT";

    assertThat(OrcFiles.read(ddl, file))
        .containsExactly(Arrays.asList(new BigDecimal("-1.50"), 1.0, new BigDecimal("2.00"), null));
    var found = OrcFiles.inspect(Optional.of(StructType.parse(ddl)), file);
    assertThat(found.warnings()).singleElement().asString().contains("leaves out", "unwanted");
    assertThat(found.absence().orElseThrow()).contains("declares absent,", "unwanted");
    assertThat(OrcFiles.read("absent INT", file)).containsExactly(Collections.singletonList(null));
    OrcFiles.assertRefused(
        () -> OrcFiles.read("b SMALLINT", file), Condition.CANNOT_MERGE_SCHEMAS, "column b");
  }

  @Test
  void readsHivesNamelessCharAndVarchar() throws IOException {
    Path file =
        OrcFiles.foreign(
            folder,
            "struct<_col0:char(5),_col1:varchar(9)>",
            columns -> {
              ((BytesColumnVector) columns[0]).setVal(0, "ab".getBytes(UTF_8));
              ((BytesColumnVector) columns[1]).setVal(0, "é ".getBytes(UTF_8));
            });
    assertThat(OrcFiles.read(file)).containsExactly(List.of("ab", "é "));
    assertThat(OrcFiles.read("code STRING, name STRING", file))
        .containsExactly(List.of("ab", "é "));
    assertThat(OrcFiles.read("_col1 STRING", file)).containsExactly(List.of("é "));
  }

  @Test
  void nanosecondsAreNotDropped() throws IOException {
    assertThat(OrcFiles.read(instant("2024-01-01T00:00:00.123456Z")))
        .containsExactly(List.of(Instant.parse("2024-01-01T00:00:00.123456Z")));
    Path file = instant("2024-01-01T00:00:00.123456789Z");
    OrcFiles.assertRefused(
        () -> OrcFiles.read(file),
        Condition.VALUE_DOES_NOT_FIT,
        "column at",
        ".123456789",
        file.toString());
  }

  @Test
  void unsupportedColumnCanBeLeftOut() throws IOException {
    Path file =
        OrcFiles.foreign(
            folder,
            "struct<u:uniontype<int,bigint>,id:int>",
            columns -> ((LongColumnVector) columns[1]).vector[0] = 4);
    OrcFiles.assertRefused(
        () -> OrcFiles.read(file), Condition.UNSUPPORTED_DATATYPE, "column u", "uniontype");
    assertThat(OrcFiles.read("id INT", file)).containsExactly(List.of(4));
  }

  @Test
  void textMustBeUtf8() throws IOException {
    Path file =
        OrcFiles.foreign(
            folder,
            "struct<s:string>",
            columns -> ((BytesColumnVector) columns[0]).setVal(0, new byte[] {-1}));
    OrcFiles.assertRefused(
        () -> OrcFiles.read(file), Condition.VALUE_DOES_NOT_FIT, "column s", "BINARY");
    assertThat((byte[]) OrcFiles.read("s BINARY", file).get(0).get(0)).containsExactly(-1);
  }

  @Test
  void zerosKeepTheirSigns() throws IOException {
    assertThat(OrcFiles.read(write("f FLOAT, d DOUBLE", List.of(0f, -0.0), List.of(-0f, 0.0))))
        .containsExactly(List.of(0f, -0.0), List.of(-0f, 0.0));
  }

  @Test
  void eachStripeCanBeASplit() throws IOException {
    Path file = OrcFiles.write(folder, numbers(), Map.of("orc.stripe.row.count", "4000"));
    FileSplit whole = OrcFiles.inspect(Optional.empty(), file).files().get(0);
    assertThat(new OrcFileSource().split(whole, 1, OrcFiles.context(Map.of())))
        .hasSizeGreaterThan(2)
        .hasSameSizeAs(OrcFiles.footer(file).getStripes());
  }

  @Test
  void damageIsNamedAndNotRetried() throws IOException {
    Path file = OrcFiles.write(folder, numbers(), Map.of());
    byte[] intact = Files.readAllBytes(file);
    byte[] spoiled = intact.clone();
    int data = (int) (3 + OrcFiles.footer(file).getStripes().get(0).getIndexLength());
    Arrays.fill(spoiled, data, data + 16, (byte) 0xFE);
    for (byte[] bytes :
        List.of(
            spoiled, Arrays.copyOf(intact, intact.length / 2), "id,name\n1,a\n".getBytes(UTF_8))) {
      Files.write(file, bytes);
      OrcFiles.assertRefused(
          () -> OrcFiles.read(file), Condition.MALFORMED_RECORD_IN_PARSING, file.toString());
    }
  }

  @Test
  void failureOfTheStoreIsNotCalledDamage() throws IOException {
    Inspection input = OrcFiles.inspect(Optional.empty(), write("id INT", List.of(1)));
    FormatContext broken =
        OrcFiles.context(Map.of("fs.file.impl", BrokenFileSystem.class.getName()));
    assertThatThrownBy(() -> new OrcFileSource().open(input.files().get(0), input.schema(), broken))
        .isInstanceOf(IOException.class)
        .hasMessage("Connection reset");
  }

  @Test
  void fileOfNoBytesIsSkippedWithAWarning() throws IOException {
    Path empty = Files.createFile(folder.resolve("000000_0"));
    Inspection input = OrcFiles.inspect(Optional.empty(), empty, write("id INT", List.of(1)));
    assertThat(input.warnings()).singleElement().asString().contains("000000_0");
    assertThat(OrcFiles.read(input, 1)).containsExactly(List.of(1));
    OrcFiles.assertRefused(
        () -> OrcFiles.read(empty), Condition.UNABLE_TO_INFER_SCHEMA, "--schema");
  }

  private Path write(String ddl, List<?>... rows) throws IOException {
    return OrcFiles.write(folder, OrcFiles.batch(ddl, rows), Map.of());
  }

  private Path instant(String time) throws IOException {
    return OrcFiles.foreign(
        folder,
        "struct<at:timestamp with local time zone>",
        columns ->
            ((TimestampColumnVector) columns[0]).set(0, Timestamp.from(Instant.parse(time))));
  }

  private static ColumnBatch numbers() {
    ColumnBatch batch = OrcFiles.batch("n INT");
    new Random(1).ints(20_000, 0, 100).forEach(n -> Values.appendRow(batch, List.of(n)));
    return batch;
  }
}
