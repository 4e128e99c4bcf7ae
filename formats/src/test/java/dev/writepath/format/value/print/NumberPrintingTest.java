package dev.writepath.format.value.print;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.Digits;
import dev.writepath.format.value.TextBuffer;
import java.util.Random;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;

/** Holds the printers of numbers to the JDK's. */
class NumberPrintingTest {
  private final Random random = new Random(1);

  @Test
  void floatsAndDoublesAreSpeltAsByToString() {
    FixedVector doubles = (FixedVector) ColumnVector.of(ScalarType.DOUBLE);
    FixedVector floats = (FixedVector) ColumnVector.of(ScalarType.FLOAT);
    DoubleStream.concat(
            DoubleStream.of(
                0, -0.0, 1e-3, Math.nextDown(1e-3), 1e7, Math.nextDown(1e7), Double.NaN),
            DoubleStream.generate(this::anyDouble).limit(100_000))
        .forEach(
            value -> {
              doubles.appendDouble(value);
              floats.appendFloat((float) value);
            });

    for (int row = 0; row < doubles.size(); row++) {
      assertThat(print(doubles, row)).isEqualTo(Double.toString(doubles.getDouble(row)));
      assertThat(print(floats, row)).isEqualTo(Float.toString(floats.getFloat(row)));
    }
  }

  @Test
  void integersAreSpeltAsByToStringOrPadded() {
    for (int i = 0; i < 50_000; i++) {
      long value = i < 19 ? Digits.powerOfTen(i) : random.nextLong() >> random.nextInt(Long.SIZE);
      int width = random.nextInt(20);
      TextBuffer text = new TextBuffer();
      text.writeLong(value);
      text.writeDigits(Math.abs(value), width);

      String padded = "0".repeat(width) + Math.abs(value);
      assertThat(text).hasToString(value + padded.substring(padded.length() - width));
    }
  }

  private double anyDouble() {
    double digits = (double) (random.nextLong() >> random.nextInt(8, Long.SIZE));
    return digits / Math.pow(10, random.nextInt(18));
  }

  private static String print(FixedVector vector, int row) {
    TextBuffer text = new TextBuffer();
    new FloatingPointPrinter(vector.type() == ScalarType.FLOAT).print(vector, row, text);
    return text.toString();
  }
}
