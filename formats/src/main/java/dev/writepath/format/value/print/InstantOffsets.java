package dev.writepath.format.value.print;

import java.time.Instant;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;
import org.jspecify.annotations.Nullable;

/** A zone's offset at each instant, remembered by period so that most lookups allocate nothing. */
public final class InstantOffsets {
  private static final int SLOTS = 512;

  /** Instants within the same twelve days or so share a slot. */
  private static final int SLOT_SHIFT = 20;

  private record Period(long from, long until, int offset) {}

  private final ZoneRules rules;
  private final @Nullable Period[] periods;

  public InstantOffsets(ZoneId zone) {
    rules = zone.getRules();
    periods = new Period[rules.isFixedOffset() ? 1 : SLOTS];
  }

  /** How many seconds the zone's clocks are ahead of UTC. */
  public int at(long epochSecond) {
    int slot = (int) (epochSecond >> SLOT_SHIFT) & (periods.length - 1);
    Period period = periods[slot];
    if (period == null || epochSecond < period.from() || epochSecond >= period.until()) {
      period = periodAround(Instant.ofEpochSecond(epochSecond));
      periods[slot] = period;
    }
    return period.offset();
  }

  private Period periodAround(Instant instant) {
    ZoneOffsetTransition start = rules.previousTransition(instant.plusSeconds(1));
    ZoneOffsetTransition end = rules.nextTransition(instant);
    return new Period(
        start == null ? Long.MIN_VALUE : start.toEpochSecond(),
        end == null ? Long.MAX_VALUE : end.toEpochSecond(),
        rules.getOffset(instant).getTotalSeconds());
  }
}
