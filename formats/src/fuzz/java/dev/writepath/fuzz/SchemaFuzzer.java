package dev.writepath.fuzz;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import dev.writepath.data.StructType;
import dev.writepath.job.WriteException;
import java.util.stream.Stream;
import org.junit.jupiter.params.provider.MethodSource;

class SchemaFuzzer {
  static Stream<byte[]> seeds() {
    return Stream.of(
            "id BIGINT NOT NULL COMMENT 'it\\'s', `a``b` DECIMAL(9,2), t TIMESTAMP_NTZ",
            "STRUCT<a: ARRAY<MAP<STRING, STRUCT<>>>, struct: STRUCT<b DEC(3)>>")
        .map(text -> text.getBytes(UTF_8));
  }

  @MethodSource("seeds")
  @FuzzTest
  void textIsRefusedOrSurvivesPrinting(byte[] text) {
    StructType schema;
    try {
      schema = StructType.parse(new String(text, UTF_8));
    } catch (WriteException refused) {
      return;
    }
    assertThat(StructType.parse(schema.ddl())).isEqualTo(schema);
  }
}
