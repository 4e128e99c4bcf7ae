package dev.writepath.format.parquet.page;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.ScalarType;
import java.nio.ByteBuffer;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.Types;
import org.junit.jupiter.api.Test;

class DictionaryEncoderTest {
  private static final PrimitiveType TYPE =
      Types.optional(PrimitiveType.PrimitiveTypeName.BINARY).named("b");

  @Test
  void valuesWithTheSameKeyGetEntriesOfTheirOwn() {
    BytesVector vector = (BytesVector) ColumnVector.of(ScalarType.BINARY);
    for (int i = 0; i < 30; i++) {
      vector.append(colliding(i % 3));
    }
    BytesList values = new BytesList(TYPE);
    values.append(vector, 0, vector.size());
    DictionaryEncoder dictionary = new DictionaryEncoder(new BytesList(TYPE), 1000);

    assertThat(values.key(0)).isEqualTo(values.key(1)).isEqualTo(values.key(2));
    assertThat(dictionary.tryWrite(values, false, new PageBuffer())).isTrue();
    assertThat(dictionary.entries().size()).isEqualTo(3);
  }

  /** Two words, of which the second undoes what the first did to the hash. */
  private static byte[] colliding(long first) {
    int length = 2 * Long.BYTES;
    return ByteBuffer.allocate(length).putLong(first).putLong(KeyTable.mix(length ^ first)).array();
  }
}
