package dev.writepath.format.infer;

import dev.writepath.data.DataType;
import dev.writepath.data.IntervalType;
import dev.writepath.data.ScalarType;
import dev.writepath.format.value.Digits;
import dev.writepath.format.value.notation.Notation;
import dev.writepath.format.value.notation.Spelling;
import dev.writepath.format.value.parse.ValueFormats;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every way to read one column, each followed until a value rules it out. */
final class ColumnEvidence {
  private final ValueFormats formats;
  private final Optional<DataType> fixed;

  /**
   * The notation of earlier input, if it was not plain. It settles what these values leave open.
   */
  private final Notation usual;

  private final boolean findsNullWords;
  private final List<Reading> readings;

  /**
   * For a fixed type, tells the values that no notation reads. They are left for the write to
   * report, and must not make the other values unreadable.
   */
  private final List<Reading> probes;

  /** The last batch as plain numbers, which several readings can share. */
  private final NumberEvidence numbers;

  private final Outliers outliers;

  private int nullWords;

  /** Whether a comma-separated file has values such as {@code 2,4}. */
  private boolean mayHoldLists;

  ColumnEvidence(
      Optional<DataType> fixed, ValueFormats formats, Notation usual, boolean findsNullWords) {
    this.usual = usual;
    this.formats = formats;
    this.fixed = fixed;
    this.findsNullWords = findsNullWords;
    numbers = new NumberEvidence(formats);
    readings = fixed.map(this::readingsOf).orElseGet(this::allReadings);
    probes = fixed.map(this::readingsOf).orElse(List.of());
    outliers = new Outliers(readings);
  }

  /** Whether further values can make a difference. */
  boolean isOpen() {
    for (int i = 0; i < readings.size(); i++) {
      if (fixed.isPresent() || outliers.isCounting(i)) {
        return true;
      }
    }
    return false;
  }

  /**
   * @param bounds the start and end of each value in turn, none of them empty; is overwritten
   */
  void add(byte[] text, int[] bounds, int values, Origin origin) {
    if (!isOpen()) {
      return;
    }
    int count = keepPresent(text, bounds, values);
    if (fixed.isPresent()) {
      count = keepReadable(text, bounds, count);
    }
    numbers.clear();
    numbers.addAll(text, bounds, count);
    outliers.countValues(count);
    for (int i = 0; i < readings.size(); i++) {
      Reading reading = readings.get(i);
      if (!outliers.isCounting(i) || (reading.adopt(numbers) && !numbers.isRuledOut())) {
        continue;
      }
      if (!reading.evidence().isRuledOut()) {
        reading.addAll(text, bounds, count);
      }
      if (fixed.isEmpty() && reading.evidence().isRuledOut()) {
        outliers.add(i, text, bounds, count, origin);
      }
      if (fixed.isEmpty()
          && origin.isCommaSeparated()
          && reading.notation() == Notation.DECIMAL_COMMA
          && !mayHoldLists
          && outliers.isCounting(i)
          && hasComma(text, bounds, count)) {
        mayHoldLists = true;
        reading.demandProof();
      }
    }
  }

  int savedBytes() {
    return Integer.BYTES + 1 + readings.size() * Reading.SAVED_BYTES + outliers.save().length;
  }

  void save(ByteBuffer target) {
    target.putInt(nullWords).put((byte) (mayHoldLists ? 1 : 0)).put(outliers.save());
    readings.forEach(reading -> reading.save(target));
  }

  void merge(ByteBuffer saved) {
    nullWords |= saved.getInt();
    mayHoldLists |= saved.get() != 0;
    outliers.merge(saved);
    readings.forEach(reading -> reading.merge(saved));
  }

  Finding conclude() {
    if (fixed.isPresent()) {
      return concludeFixed(fixed.get(), possible());
    }
    return hasValues()
        ? concludeFree(possible())
        : new Finding(ScalarType.STRING, Spelling.PLAIN, List.of(), nullWords == 0);
  }

  /** Like {@link #conclude()}, but {@code preferred} wherever that keeps every value. */
  Finding conclude(DataType preferred) {
    if (fixed.isPresent() || preferred.isNested()) {
      return conclude();
    }
    if (preferred == ScalarType.STRING || preferred == ScalarType.BINARY) {
      return new Finding(preferred, Spelling.PLAIN, List.of(), !hasValues() && nullWords == 0);
    }
    // Nothing infers an interval, and its parser takes no text that it would change.
    if (!hasValues() || preferred instanceof IntervalType) {
      return found(preferred, Notation.PLAIN);
    }
    List<Reading> possible = possible();
    for (Reading reading : possible) {
      boolean isSettled =
          reading.notation() == Notation.PLAIN
              || (possible.size() == 1
                  && !formats.hasPattern(preferred)
                  && (isCertain(reading) || preferred == ScalarType.BOOLEAN));
      Optional<DataType> type = reading.evidence().type(preferred);
      if (isSettled && type.filter(own -> own.kind() == preferred.kind()).isPresent()) {
        return found(type.get(), reading.notation());
      }
    }
    return conclude();
  }

  /** The few values, if any, without which a column of text would have a type. */
  Optional<Outliers.Few> outliers() {
    return conclude().type() == ScalarType.STRING ? outliers.conclude() : Optional.empty();
  }

  private boolean hasValues() {
    return readings.stream().anyMatch(reading -> reading.evidence().save() != 0);
  }

  private List<Reading> possible() {
    List<Reading> possible =
        readings.stream().filter(reading -> reading.evidence().isReadable()).toList();
    return possible.stream().filter(this::isUsual).findFirst().map(List::of).orElse(possible);
  }

  private boolean isUsual(Reading reading) {
    return usual != Notation.PLAIN && reading.notation() == usual;
  }

  private boolean isCertain(Reading reading) {
    return reading.isCertain() || isUsual(reading);
  }

  private Finding concludeFixed(DataType type, List<Reading> possible) {
    // The type settles that a lone "no" is a boolean, but not what "1,234" is.
    Notation notation =
        possible.size() == 1 && (isCertain(possible.get(0)) || type == ScalarType.BOOLEAN)
            ? possible.get(0).notation()
            : Notation.PLAIN;
    return found(type, notation);
  }

  private Finding concludeFree(List<Reading> possible) {
    List<Reading> typed = possible.stream().filter(reading -> typeOf(reading).isPresent()).toList();
    for (Reading reading : typed) {
      if (reading.notation() == Notation.PLAIN || (possible.size() == 1 && isCertain(reading))) {
        return found(typeOf(reading).orElseThrow(), reading.notation());
      }
    }
    boolean areListsOrFractions =
        mayHoldLists
            && typed.stream().anyMatch(reading -> reading.notation() == Notation.DECIMAL_COMMA);
    return typed.size() > 1 || areListsOrFractions
        ? new Finding(
            ScalarType.STRING, Spelling.PLAIN, typed.stream().map(Reading::notation).toList())
        : Finding.TEXT;
  }

  /** A pattern that the user gave leaves no room for another notation of its type. */
  private Optional<DataType> typeOf(Reading reading) {
    return reading
        .evidence()
        .type()
        .filter(type -> reading.notation() == Notation.PLAIN || !formats.hasPattern(type));
  }

  private Finding found(DataType type, Notation notation) {
    return new Finding(type, new Spelling(notation, NullWords.list(nullWords)), List.of());
  }

  /** Times come first, for a pattern such as yyyyMMdd. Ones and zeros are numbers. */
  private List<Reading> allReadings() {
    return Stream.of(ScalarType.DATE, ScalarType.DOUBLE, ScalarType.BOOLEAN)
        .flatMap(type -> Reading.of(type, formats).stream())
        .filter(reading -> reading.notation() != Notation.ONE_ZERO)
        .toList();
  }

  private List<Reading> readingsOf(DataType type) {
    if (type.isNested() || type == ScalarType.STRING || type == ScalarType.BINARY) {
      return List.of();
    }
    List<Reading> family = Reading.of(type, formats);
    return formats.hasPattern(type) ? family.subList(0, 1) : family;
  }

  /** Leaves in {@code bounds} the values that are not null, less their padding, and counts them. */
  private int keepPresent(byte[] text, int[] bounds, int values) {
    int count = 0;
    for (int i = 0; i < values; i++) {
      int from = bounds[2 * i];
      int to = bounds[2 * i + 1];
      if (!Digits.isDigit(text[from]) || !Digits.isDigit(text[to - 1])) {
        if (noteNullWord(text, from, to)) {
          continue;
        }
        // A value of only blanks is not trimmed to nothing. It stays text.
        while (from < to - 1 && isPadding(text[from])) {
          from++;
        }
        while (from < to - 1 && isPadding(text[to - 1])) {
          to--;
        }
      }
      bounds[2 * count] = from;
      bounds[2 * count + 1] = to;
      count++;
    }
    return count;
  }

  private boolean noteNullWord(byte[] text, int from, int to) {
    int word = findsNullWords && !Digits.isDigit(text[to - 1]) ? NullWords.find(text, from, to) : 0;
    if (word == 0 || formats.nonFinite().contains(text, from, to)) {
      return false;
    }
    nullWords |= word;
    return true;
  }

  private int keepReadable(byte[] text, int[] bounds, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      if (isReadable(text, bounds[2 * i], bounds[2 * i + 1])) {
        bounds[2 * kept] = bounds[2 * i];
        bounds[2 * kept + 1] = bounds[2 * i + 1];
        kept++;
      }
    }
    return kept;
  }

  private boolean isReadable(byte[] text, int from, int to) {
    for (int i = 0; i < probes.size(); i++) {
      if (probes.get(i).add(text, from, to)) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasComma(byte[] text, int[] bounds, int count) {
    for (int i = 0; i < count; i++) {
      for (int at = bounds[2 * i]; at < bounds[2 * i + 1]; at++) {
        if (text[at] == ',') {
          return true;
        }
      }
    }
    return false;
  }

  private static boolean isPadding(byte character) {
    return character == ' ' || character == '\t';
  }
}
