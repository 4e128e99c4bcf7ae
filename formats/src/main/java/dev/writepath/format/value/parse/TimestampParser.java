package dev.writepath.format.value.parse;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.format.value.IsoScanner;
import dev.writepath.format.value.ZoneOffsets;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** ISO-like timestamps. Digits finer than a microsecond must be zeros. */
final class TimestampParser extends ValueParser {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final int MAX_ZONE_LENGTH = 64;
  private static final int MAX_REMEMBERED_ZONES = 64;
  private static final Pattern LONE_DIGIT = Pattern.compile("(?<=[+:-])(\\d)(?=:|$)");

  private final IsoScanner scanner = new IsoScanner();
  private final boolean takesZones;
  private final ZoneOffsets defaultZone;
  private final List<SpeltZone> zonesSeen = new ArrayList<>();

  /**
   * @param zone that of text that names none, or null for wall-clock readings, which may name none
   */
  TimestampParser(@Nullable ZoneId zone) {
    takesZones = zone != null;
    defaultZone = new ZoneOffsets(zone == null ? ZoneOffset.UTC : zone);
  }

  @Override
  public boolean append(byte[] text, int from, int to, ColumnVector vector) {
    if (!scanner.scan(text, from, to)) {
      return false;
    }
    int zoneStart = scanner.zoneStart();
    ZoneOffsets zone = zoneStart == to ? defaultZone : findZone(text, zoneStart, to);
    if (zone == null) {
      return false;
    }
    long local = scanner.epochDay() * ZoneOffsets.SECONDS_PER_DAY + scanner.secondOfDay();
    long second = local - zone.at(scanner.epochDay(), scanner.secondOfDay());
    return appendTime(second, scanner.micros(), vector);
  }

  @Override
  public String expected() {
    return takesZones
        ? "a time such as 2024-12-31 23:59:59.123456 or 2024-12-31T23:59:59+01:00, no finer than"
            + " microseconds, or one in the pattern of the option timestampFormat"
        : "a time without a zone such as 2024-12-31 23:59:59.123456, no finer than microseconds,"
            + " or one in the pattern of the option timestampNTZFormat";
  }

  /** Appends a time, if its microseconds since 1970 fit a {@code long}. */
  static boolean appendTime(long epochSecond, int micros, ColumnVector vector) {
    long value = epochSecond * MICROS_PER_SECOND + micros;
    if (Math.floorDiv(value, MICROS_PER_SECOND) != epochSecond) {
      return false;
    }
    ((FixedVector) vector).appendLong(value);
    return true;
  }

  private @Nullable ZoneOffsets findZone(byte[] text, int from, int to) {
    for (int i = 0; i < zonesSeen.size(); i++) {
      SpeltZone zone = zonesSeen.get(i);
      if (Arrays.equals(zone.spelling, 0, zone.spelling.length, text, from, to)) {
        return zone.offsets;
      }
    }
    return takesZones && to - from <= MAX_ZONE_LENGTH
        ? learnZone(Arrays.copyOfRange(text, from, to))
        : null;
  }

  private @Nullable ZoneOffsets learnZone(byte[] spelling) {
    String name = new String(spelling, UTF_8).stripLeading();
    ZoneOffsets offsets;
    try {
      // Spark takes +1:0 for +01:00. A name such as Etc/GMT+1 has to stay as it is.
      String id = name.contains(":") ? LONE_DIGIT.matcher(name).replaceAll("0$1") : name;
      offsets = new ZoneOffsets(ZoneId.of(id, ZoneId.SHORT_IDS));
    } catch (DateTimeException e) {
      return null;
    }
    if (zonesSeen.size() == MAX_REMEMBERED_ZONES) {
      zonesSeen.clear();
    }
    zonesSeen.add(new SpeltZone(spelling, offsets));
    return offsets;
  }

  private static final class SpeltZone {
    final byte[] spelling;
    final ZoneOffsets offsets;

    SpeltZone(byte[] spelling, ZoneOffsets offsets) {
      this.spelling = spelling;
      this.offsets = offsets;
    }
  }
}
