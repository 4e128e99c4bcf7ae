package dev.writepath.table.iceberg;

import dev.writepath.data.DataType;
import dev.writepath.data.Values;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.UUID;
import org.apache.iceberg.util.ByteBuffers;
import org.apache.iceberg.util.UUIDUtil;
import org.jspecify.annotations.Nullable;

/** Scalars between the classes of {@link Values} and those that Iceberg's metadata holds. */
final class IcebergValues {
  private IcebergValues() {}

  static @Nullable Object toIceberg(@Nullable Object value) {
    if (value instanceof LocalDate date) {
      return Math.toIntExact(date.toEpochDay());
    }
    if (value instanceof Instant instant) {
      return Values.toMicros(instant);
    }
    if (value instanceof LocalDateTime time) {
      return Values.toMicros(time);
    }
    return value instanceof byte[] bytes ? ByteBuffer.wrap(bytes) : value;
  }

  /** The value may be of a narrower type, from before its column was promoted. */
  static @Nullable Object fromIceberg(@Nullable Object value, DataType type) {
    if (value == null) {
      return null;
    }
    return switch (type.kind()) {
      case DOUBLE -> ((Number) value).doubleValue();
      case STRING -> value.toString();
      case BINARY -> bytes(value);
      case DATE -> LocalDate.ofEpochDay((Integer) value);
      case TIMESTAMP -> Values.toInstant((Long) value);
      case TIMESTAMP_NTZ -> Values.toLocalDateTime((Long) value);
      default -> value;
    };
  }

  private static byte[] bytes(Object value) {
    if (value instanceof UUID uuid) {
      return UUIDUtil.convert(uuid);
    }
    return value instanceof ByteBuffer buffer ? ByteBuffers.toByteArray(buffer) : (byte[]) value;
  }
}
