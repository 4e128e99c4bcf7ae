package dev.writepath.format.parquet.read;

import dev.writepath.data.BytesVector;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.DecimalType;
import dev.writepath.data.FixedVector;
import dev.writepath.job.WriteException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.function.Function;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** Reads a decimal in any of its encodings, or an integer, as a decimal that is no narrower. */
final class DecimalDecoder implements ValueDecoder {
  private final PrimitiveTypeName physical;
  private final boolean signed;
  private final DecimalType wanted;
  private final BigInteger factor;

  /** The least stored number that is too large. */
  private final BigInteger bound;

  private final Function<String, WriteException> doesNotFit;
  private final ValueBytes bytes = new ValueBytes();

  DecimalDecoder(
      PrimitiveType stored,
      int storedScale,
      DecimalType wanted,
      Function<String, WriteException> doesNotFit) {
    this.wanted = wanted;
    this.doesNotFit = doesNotFit;
    physical = stored.getPrimitiveTypeName();
    signed = ValueDecoders.isSigned(stored);
    factor = BigInteger.TEN.pow(wanted.scale() - storedScale);
    bound = BigInteger.TEN.pow(wanted.precision()).divide(factor);
  }

  @Override
  public void append(ColumnReader reader, ColumnVector vector) {
    switch (physical) {
      case INT32 -> {
        int value = reader.getInteger();
        appendInteger(signed ? value : Integer.toUnsignedLong(value), vector);
      }
      case INT64 -> appendInteger(reader.getLong(), vector);
      default -> {
        bytes.load(reader.getBinary());
        if (bytes.length() == 0) {
          bytes.write(0);
        }
        appendBytes(vector);
      }
    }
  }

  private void appendInteger(long value, ColumnVector vector) {
    if (wanted.fitsLong()) {
      appendNarrow(value, vector);
    } else {
      bytes.load(value, signed);
      appendBytes(vector);
    }
  }

  private void appendNarrow(long value, ColumnVector vector) {
    if (value >= bound.longValue() || value <= -bound.longValue()) {
      throw tooLarge(BigInteger.valueOf(value));
    }
    ((FixedVector) vector).appendLong(value * factor.longValue());
  }

  private void appendBytes(ColumnVector vector) {
    int first = bytes.firstSignificant();
    int length = bytes.length() - first;
    if (wanted.fitsLong() && length <= Long.BYTES) {
      appendNarrow(bytes.bigEndian(first), vector);
    } else if (length * Byte.SIZE <= bound.bitLength() && factor.equals(BigInteger.ONE)) {
      ((BytesVector) vector).append(bytes.array(), first, length);
    } else {
      BigInteger value = new BigInteger(bytes.array(), first, length);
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
