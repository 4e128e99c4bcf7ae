package dev.writepath.format.value.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.ColumnVector;
import dev.writepath.data.DataType;
import dev.writepath.data.FixedVector;
import dev.writepath.data.Values;
import dev.writepath.format.value.TextBuffer;
import dev.writepath.format.value.ValuePrinter;
import dev.writepath.format.value.ZoneOffsets;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.TemporalAccessor;
import java.util.Arrays;

/**
 * Prints dates or timestamps in a pattern. Patterns made of digits and punctuation, as the default
 * ones are, print without allocating. The others, and years outside 0 to 9999, go to java.time.
 */
final class TimePrinter implements ValuePrinter {
  private static final int MICROS_PER_SECOND = 1_000_000;
  private static final int MICRO_DIGITS = 6;
  private static final long FIRST_DAY = LocalDate.of(0, 1, 1).toEpochDay();
  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final int DAYS_PER_400_YEARS = 146_097;

  private enum Part {
    LITERAL,
    YEAR,
    MONTH,
    DAY,
    HOUR,
    MINUTE,
    SECOND,
    FRACTION,
    OFFSET,
    OTHER
  }

  /** A part, and its text in the pattern without any quotes. */
  private static final class Piece {
    final Part part;
    final byte[] text;

    Piece(Part part, String token) {
      this.part = part;
      text = token.replace("'", "").getBytes(UTF_8);
    }
  }

  private final DataType.Kind kind;
  private final DateTimeFormatter formatter;
  private final ZoneId zone;
  private final InstantOffsets offsets;
  private final Piece[] pieces;
  private final boolean numeric;
  private final StringBuilder scratch = new StringBuilder();

  TimePrinter(DataType.Kind kind, PrintPattern pattern, ZoneId zone) {
    this.kind = kind;
    this.zone = kind == DataType.Kind.TIMESTAMP ? zone : ZoneOffset.UTC;
    formatter = pattern.formatter();
    offsets = new InstantOffsets(this.zone);
    // A section in brackets is left out only when a value lacks one of its parts.
    pieces =
        pattern.tokens().stream()
            .filter(token -> !token.equals("[") && !token.equals("]"))
            .map(token -> new Piece(partOf(token), token))
            .toArray(Piece[]::new);
    numeric = Arrays.stream(pieces).allMatch(piece -> canPrint(piece.part));
  }

  @Override
  public void print(ColumnVector vector, int row, TextBuffer out) {
    print(((FixedVector) vector).getLong(row), out);
  }

  /** Prints a count of days or of microseconds. */
  void print(long value, TextBuffer out) {
    if (!numeric || !tryNumeric(value, out)) {
      scratch.setLength(0);
      formatter.formatTo(temporal(value), scratch);
      out.writeText(scratch);
    }
  }

  private TemporalAccessor temporal(long value) {
    return switch (kind) {
      case DATE -> LocalDate.ofEpochDay(value);
      case TIMESTAMP -> Values.toInstant(value).atZone(zone);
      default -> Values.toLocalDateTime(value);
    };
  }

  private boolean tryNumeric(long value, TextBuffer out) {
    boolean isDate = kind == DataType.Kind.DATE;
    long second =
        isDate ? value * ZoneOffsets.SECONDS_PER_DAY : Math.floorDiv(value, MICROS_PER_SECOND);
    int offset = offsets.at(second);
    long day = Math.floorDiv(second + offset, ZoneOffsets.SECONDS_PER_DAY);
    if (day < FIRST_DAY || day > LAST_DAY) {
      return false;
    }
    int date = yearMonthDay(day);
    int time = Math.floorMod(second + offset, ZoneOffsets.SECONDS_PER_DAY);
    for (Piece piece : pieces) {
      switch (piece.part) {
        case YEAR -> out.writeDigits(date / 10_000, 4);
        case MONTH -> out.writeDigits(date / 100, 2);
        case DAY -> out.writeDigits(date, 2);
        case HOUR -> out.writeDigits(time / 3600, 2);
        case MINUTE -> out.writeDigits(time / 60 % 60, 2);
        case SECOND -> out.writeDigits(time % 60, 2);
        case FRACTION ->
            printFraction(Math.floorMod(value, MICROS_PER_SECOND), piece.text.length, out);
        case OFFSET -> printOffset(offset, piece.text.length == "XXXXX".length(), out);
        default -> out.write(piece.text);
      }
    }
    return true;
  }

  /** A day of the years 0 to 9999 as the number whose digits are yyyyMMdd. */
  private static int yearMonthDay(long epochDay) {
    // Years that start in March end with their leap day. The count starts on March 1 of -400.
    int days = (int) (epochDay - FIRST_DAY) - 60 + DAYS_PER_400_YEARS;
    int century = (4 * days + 3) / DAYS_PER_400_YEARS;
    int dayOfCentury = days - century * DAYS_PER_400_YEARS / 4;
    int yearOfCentury = (4 * dayOfCentury + 3) / 1461;
    int dayOfYear = dayOfCentury - yearOfCentury * 1461 / 4;
    int fromMarch = (5 * dayOfYear + 2) / 153;
    int year = century * 100 + yearOfCentury - 400 + fromMarch / 10;
    int month = (fromMarch + 2) % 12 + 1;
    return year * 10_000 + month * 100 + dayOfYear - (153 * fromMarch + 2) / 5 + 1;
  }

  private static void printFraction(int micros, int digits, TextBuffer out) {
    out.writeDigits(micros, MICRO_DIGITS);
    if (digits < MICRO_DIGITS) {
      out.truncate(out.size() - MICRO_DIGITS + digits);
    } else {
      out.writeDigits(0, digits - MICRO_DIGITS);
    }
  }

  private static void printOffset(int offset, boolean withSeconds, TextBuffer out) {
    int seconds = withSeconds ? Math.abs(offset) : Math.abs(offset) / 60 * 60;
    if (seconds == 0) {
      out.write('Z');
      return;
    }
    out.write(offset < 0 ? '-' : '+');
    out.writeDigits(seconds / 3600, 2);
    out.write(':');
    out.writeDigits(seconds / 60 % 60, 2);
    if (seconds % 60 != 0) {
      out.write(':');
      out.writeDigits(seconds % 60, 2);
    }
  }

  private boolean canPrint(Part part) {
    return switch (part) {
      case LITERAL, YEAR, MONTH, DAY -> true;
      case HOUR, MINUTE, SECOND, FRACTION -> kind != DataType.Kind.DATE;
      case OFFSET -> kind == DataType.Kind.TIMESTAMP;
      case OTHER -> false;
    };
  }

  private static Part partOf(String token) {
    char first = token.charAt(0);
    return switch (token) {
      case "uuuu" -> Part.YEAR;
      case "MM" -> Part.MONTH;
      case "dd" -> Part.DAY;
      case "HH" -> Part.HOUR;
      case "mm" -> Part.MINUTE;
      case "ss" -> Part.SECOND;
      case "XXX", "XXXXX" -> Part.OFFSET;
      default -> {
        if (first == 'S') {
          yield Part.FRACTION;
        }
        yield Character.isLetter(first) || token.contains("''") ? Part.OTHER : Part.LITERAL;
      }
    };
  }
}
