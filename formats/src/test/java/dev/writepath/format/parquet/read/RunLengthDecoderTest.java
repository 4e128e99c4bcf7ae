package dev.writepath.format.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Random;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridEncoder;
import org.junit.jupiter.api.Test;

class RunLengthDecoderTest {
  @Test
  void readsWhatParquetJavaEncodesInStepsOfAnySize() throws IOException {
    Random random = new Random(1);
    for (int width = 0; width <= Integer.SIZE; width++) {
      int[] values = new int[random.nextInt(1, 3000)];
      byte[] bytes;
      try (RunLengthBitPackingHybridEncoder encoder =
          new RunLengthBitPackingHybridEncoder(
              width, 64, 1 << 20, HeapByteBufferAllocator.getInstance())) {
        for (int i = 0; i < values.length; i++) {
          boolean repeats = i > 0 && i / 100 % 2 == 0 && random.nextInt(20) > 0;
          values[i] = repeats ? values[i - 1] : (int) (random.nextLong() & ((1L << width) - 1));
          encoder.writeInt(values[i]);
        }
        bytes = encoder.toBytes().toInputStream().readAllBytes();
      }

      RunLengthDecoder decoder = new RunLengthDecoder(ByteBuffer.wrap(bytes), width);
      int[] read = new int[values.length];
      for (int from = 0, to; from < read.length; from = to) {
        to = Math.min(read.length, from + random.nextInt(200));
        decoder.read(read, from, to);
      }
      assertThat(read).as("%d bits", width).isEqualTo(values);
    }
  }

  @Test
  void doesNotReadPastItsRuns() {
    // The header promises eight values of eight bits, and the third is not of this page.
    ByteBuffer runs = ByteBuffer.wrap(Arrays.copyOf(new byte[] {3, 10, 20, 30}, 64), 0, 3);
    RunLengthDecoder decoder = new RunLengthDecoder(runs, Byte.SIZE);
    int[] read = new int[3];
    decoder.read(read, 0, 2);

    assertThat(read).containsExactly(10, 20, 0);
    assertThatThrownBy(() -> decoder.read(read, 2, 3)).hasMessageContaining("ends before");
  }
}
