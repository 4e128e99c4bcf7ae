package dev.writepath.format.parquet.read;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.job.WriteException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.function.Function;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Reads a decimal in any of its encodings, or an integer, as a decimal that is no narrower. */
final class DecimalDecoder {
  private final boolean isUnsignedInt;
  private final boolean isUnsignedLong;
  private final DecimalType wanted;
  private final BigInteger factor;

  /** The least stored number that is too large. */
  private final BigInteger bound;

  // The same two, for a type that fits a long.
  private final long narrowFactor;
  private final long narrowBound;

  private final Function<String, WriteException> doesNotFit;
  private final ByteBuffer integer = ByteBuffer.allocate(1 + Long.BYTES);

  private DecimalDecoder(
      PrimitiveType stored,
      int storedScale,
      DecimalType wanted,
      Function<String, WriteException> doesNotFit) {
    this.wanted = wanted;
    this.doesNotFit = doesNotFit;
    boolean isInt = stored.getPrimitiveTypeName() == PrimitiveTypeName.INT32;
    isUnsignedInt = isInt && !ValueDecoders.isSigned(stored);
    isUnsignedLong = !isInt && !ValueDecoders.isSigned(stored);
    factor = BigInteger.TEN.pow(wanted.scale() - storedScale);
    bound = BigInteger.TEN.pow(wanted.precision()).divide(factor);
    narrowFactor = factor.longValue();
    narrowBound = bound.longValue();
  }

  static ValueDecoder of(
      PrimitiveType stored,
      int storedScale,
      DecimalType wanted,
      Function<String, WriteException> doesNotFit) {
    DecimalDecoder decoder = new DecimalDecoder(stored, storedScale, wanted, doesNotFit);
    if (PageValues.newVector(stored) instanceof BytesVector) {
      return ValueDecoder.converting(stored, decoder::appendBytes);
    }
    return wanted.fitsLong()
        ? ValueDecoder.inPlace(bits -> decoder.rescale(decoder.valueOf(bits)))
        : ValueDecoder.converting(stored, decoder::appendWideInteger);
  }

  private long valueOf(long bits) {
    return isUnsignedInt ? Integer.toUnsignedLong((int) bits) : bits;
  }

  private long rescale(long value) {
    if (value >= narrowBound || value <= -narrowBound) {
      throw tooLarge(BigInteger.valueOf(value));
    }
    return value * narrowFactor;
  }

  private void appendWideInteger(ColumnVector stored, int row, ColumnVector vector) {
    long value = valueOf(((FixedVector) stored).getLong(row));
    integer.put(0, (byte) (value < 0 && !isUnsignedLong ? -1 : 0)).putLong(1, value);
    appendBigEndian(integer.array(), 0, integer.capacity(), vector);
  }

  private void appendBytes(ColumnVector stored, int row, ColumnVector vector) {
    BytesVector numbers = (BytesVector) stored;
    if (numbers.length(row) == 0) {
      appendBigEndian(new byte[1], 0, 1, vector);
    } else {
      appendBigEndian(numbers.data(), numbers.start(row), numbers.start(row + 1), vector);
    }
  }

  private void appendBigEndian(byte[] bytes, int from, int to, ColumnVector vector) {
    int first = from;
    // Leading bytes may only repeat the sign.
    while (first < to - 1 && bytes[first] == bytes[first + 1] >> (Byte.SIZE - 1)) {
      first++;
    }
    int length = to - first;
    if (wanted.fitsLong() && length <= Long.BYTES) {
      long value = bytes[first];
      for (int i = first + 1; i < to; i++) {
        value = value << Byte.SIZE | (bytes[i] & 0xFF);
      }
      ((FixedVector) vector).appendLong(rescale(value));
    } else if (length * Byte.SIZE <= bound.bitLength() && factor.equals(BigInteger.ONE)) {
      ((BytesVector) vector).append(bytes, first, length);
    } else {
      BigInteger value = new BigInteger(bytes, first, length);
      if (value.abs().compareTo(bound) >= 0) {
        throw tooLarge(value);
      }
      ((BytesVector) vector).append(value.multiply(factor).toByteArray());
    }
  }

  private WriteException tooLarge(BigInteger value) {
    return doesNotFit.apply(
        "%s, which is too large for %s. Declare a wider type with --schema."
            .formatted(new BigDecimal(value.multiply(factor), wanted.scale()), wanted.sql()));
  }
}
