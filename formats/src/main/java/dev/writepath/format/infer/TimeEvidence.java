package dev.writepath.format.infer;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.Digits;
import dev.writepath.format.value.IsoScanner;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.format.value.parse.ValueParser;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/**
 * Dates and times in full ISO form, from {@code 2024-12-31} to {@code
 * 2024-12-31T23:59:59.123456+01:00}. For a type whose pattern the user gave, only that pattern
 * counts.
 */
public final class TimeEvidence extends TypeEvidence {
  /** In the order of preference, where several patterns fit. */
  private static final List<ScalarType> TYPES =
      List.of(ScalarType.DATE, ScalarType.TIMESTAMP_NTZ, ScalarType.TIMESTAMP);

  // At least one value does not fit that type.
  private static final int NOT_DATE = 1 << 1;
  private static final int NOT_LOCAL = 1 << 2;
  private static final int NOT_INSTANT = 1 << 3;
  private static final int NONE = NOT_DATE | NOT_LOCAL | NOT_INSTANT;
  private static final int SEEN = 1 << 4;

  /** Some value is an instant, and nothing else. */
  private static final int OFFSET = 1 << 5;

  private static final int MINUTES_COLON = "yyyy-mm-dd hh".length();
  private static final int MINUTES_END = "yyyy-mm-dd hh:mm".length();
  private static final int MOST_OFFSET_MINUTES = 18 * 60;
  private static final byte[] UTC = "UTC".getBytes(UTF_8);
  private static final byte[] GMT = "GMT".getBytes(UTF_8);

  private final IsoScanner scanner = new IsoScanner();
  private final GivenPattern[] patterns;

  /** For ISO forms alone. */
  TimeEvidence() {
    patterns = new GivenPattern[0];
  }

  public TimeEvidence(ValueFormats formats) {
    patterns =
        TYPES.stream()
            .filter(formats::hasPattern)
            .map(
                type ->
                    new GivenPattern(
                        misfit(type), ValueParser.of(type, formats), ColumnVector.of(type)))
            .toArray(GivenPattern[]::new);
  }

  @Override
  boolean note(byte[] text, int from, int to) {
    int misfits = isoMisfits(text, from, to);
    for (GivenPattern pattern : patterns) {
      misfits =
          pattern.takes(text, from, to) ? misfits & ~pattern.misfit() : misfits | pattern.misfit();
    }
    flags |= SEEN | misfits | (misfits == (NOT_DATE | NOT_LOCAL) ? OFFSET : 0);
    return misfits != NONE;
  }

  @Override
  Optional<DataType> conclude() {
    return TYPES.stream()
        .filter(type -> (flags & misfit(type)) == 0)
        .findFirst()
        .map(DataType.class::cast);
  }

  /** A date is its midnight, and a local time is in the session's zone, as if declared so. */
  @Override
  Optional<DataType> concludeAs(DataType preferred) {
    boolean fits =
        preferred == ScalarType.TIMESTAMP
            || (preferred == ScalarType.TIMESTAMP_NTZ && (flags & OFFSET) == 0);
    return fits && patterns.length == 0 ? Optional.of(preferred) : Optional.empty();
  }

  private static int misfit(ScalarType type) {
    return NOT_DATE << TYPES.indexOf(type);
  }

  private int isoMisfits(byte[] text, int from, int to) {
    int length = to - from;
    if (length == IsoScanner.USUAL_DATE_LENGTH) {
      return IsoScanner.usualDate(text, from) == IsoScanner.NOT_A_DATE ? NONE : NONE & ~NOT_DATE;
    }
    // The scanner also takes parts of one digit, which would move these separators.
    boolean isTime =
        length >= MINUTES_END
            && text[from + "yyyy".length()] == '-'
            && text[from + "yyyy-mm".length()] == '-'
            && Digits.isDigit(text[from + IsoScanner.USUAL_DATE_LENGTH - 1])
            && text[from + MINUTES_COLON] == ':'
            && Digits.isDigit(text[from + MINUTES_END - 1])
            && scanner.scan(text, from, to)
            && Digits.isDigit(text[scanner.zoneStart() - 1]);
    if (isTime && scanner.zoneStart() == to) {
      return NONE & ~NOT_LOCAL;
    }
    return isTime && isOffset(text, scanner.zoneStart(), to) ? NONE & ~NOT_INSTANT : NONE;
  }

  /** Names of zones do not count: IST is in India, Ireland and Israel. */
  private static boolean isOffset(byte[] text, int from, int to) {
    int at = text[from] == ' ' ? from + 1 : from;
    int digits = Digits.skipSign(text, at, to);
    if (digits == at) {
      return (to - at == 1 && text[at] == 'Z')
          || Arrays.equals(UTC, 0, UTC.length, text, at, to)
          || Arrays.equals(GMT, 0, GMT.length, text, at, to);
    }
    int length = to - digits;
    if (length != 2 && length != 4 && !(length == 5 && text[digits + 2] == ':')) {
      return false;
    }
    long hours = Digits.whole(text, digits, digits + 2);
    long minutes = length == 2 ? 0 : Digits.whole(text, to - 2, to);
    return (hours | minutes) >= 0 && minutes < 60 && hours * 60 + minutes <= MOST_OFFSET_MINUTES;
  }

  private record GivenPattern(int misfit, ValueParser parser, ColumnVector scratch) {
    boolean takes(byte[] text, int from, int to) {
      scratch.truncate(0);
      return parser.append(text, from, to, scratch);
    }
  }
}
