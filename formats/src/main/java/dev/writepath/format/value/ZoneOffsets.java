package dev.writepath.format.value;

import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.zone.ZoneRules;
import java.util.Arrays;

/** A zone's offsets from UTC, remembered by day so that most lookups allocate nothing. */
public final class ZoneOffsets {
  public static final int SECONDS_PER_DAY = 86_400;

  private static final int REMEMBERED_DAYS = 2048;

  private final ZoneRules rules;
  private final long[] days;
  private final int[] offsets;

  public ZoneOffsets(ZoneId zone) {
    rules = zone.getRules();
    days = new long[rules.isFixedOffset() ? 0 : REMEMBERED_DAYS];
    offsets = days.length == 0 ? new int[] {lookUp(0, 0)} : new int[days.length];
    Arrays.fill(days, Long.MIN_VALUE);
  }

  /**
   * The offset in seconds at a wall-clock time. A time that a change of the clocks skips or repeats
   * gets the offset from before the change, as in Spark.
   */
  public int at(long epochDay, int secondOfDay) {
    if (days.length == 0) {
      return offsets[0];
    }
    int slot = (int) epochDay & (REMEMBERED_DAYS - 1);
    if (days[slot] != epochDay) {
      int offset = lookUp(epochDay, 0);
      if (offset != lookUp(epochDay, SECONDS_PER_DAY - 1)) {
        return lookUp(epochDay, secondOfDay);
      }
      days[slot] = epochDay;
      offsets[slot] = offset;
    }
    return offsets[slot];
  }

  private int lookUp(long epochDay, int secondOfDay) {
    long second = epochDay * SECONDS_PER_DAY + secondOfDay;
    return rules
        .getOffset(LocalDateTime.ofEpochSecond(second, 0, ZoneOffset.UTC))
        .getTotalSeconds();
  }
}
