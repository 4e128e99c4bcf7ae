package dev.writepath.layout;

import dev.writepath.data.DataType;
import dev.writepath.data.ScalarType;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How a partition's value comes from a column's. These are Iceberg's transforms: a unit of time is
 * counted from 1970, and null stays null.
 *
 * @param argument the number of buckets or the width to truncate to, and otherwise 0
 */
public record PartitionTransform(Kind kind, int argument) {
  public static final PartitionTransform IDENTITY = new PartitionTransform(Kind.IDENTITY, 0);

  static final int EPOCH_YEAR = 1970;

  /** Spark's SQL spells them in the plural too. */
  private static final Pattern OF_TIME =
      Pattern.compile("(?is)(year|month|day|hour)s?\\s*\\((.+)\\)");

  private static final Pattern WITH_ARGUMENT =
      Pattern.compile("(?is)(bucket|truncate)\\s*\\((.*)\\)");
  private static final Pattern ARGUMENTS = Pattern.compile("(?s)\\s*(\\d{1,10})\\s*,(.+)");

  /** The transforms, each with what it adds to its column's name. */
  public enum Kind {
    IDENTITY(""),
    YEAR("_year"),
    MONTH("_month"),
    DAY("_day"),
    HOUR("_hour"),
    BUCKET("_bucket"),
    TRUNCATE("_trunc");

    private final String suffix;

    Kind(String suffix) {
      this.suffix = suffix;
    }

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** A transform of the column of that name. It prints as {@link #parse} reads it. */
  public record Term(PartitionTransform transform, String column) {
    /** The name of the partition's folders, such as {@code at_day}. */
    public String partitionName() {
      return column + transform.kind.suffix;
    }

    @Override
    public String toString() {
      return switch (transform.kind) {
        case IDENTITY -> column;
        case YEAR, MONTH, DAY, HOUR -> transform.kind + "(" + column + ")";
        case BUCKET, TRUNCATE -> transform.kind + "(" + transform.argument + ", " + column + ")";
      };
    }
  }

  /**
   * Reads {@code day(at)} or {@code bucket(16, id)}. Any other text is a column's name.
   *
   * @throws WriteException if a bucket or a truncation lacks its number
   */
  public static Term parse(String text) {
    Matcher time = OF_TIME.matcher(text);
    if (time.matches()) {
      return new Term(new PartitionTransform(kindOf(time.group(1)), 0), time.group(2).strip());
    }
    Matcher call = WITH_ARGUMENT.matcher(text);
    if (!call.matches()) {
      return new Term(IDENTITY, text);
    }
    Kind kind = kindOf(call.group(1));
    Matcher arguments = ARGUMENTS.matcher(call.group(2));
    long number = arguments.matches() ? Long.parseLong(arguments.group(1)) : 0;
    if (number < 1 || number > Integer.MAX_VALUE) {
      throw Condition.INVALID_ARGUMENT.error(
          "Cannot partition by %s. Give a number from 1 to %d and then the column, as in %s(16, id).",
          text, Integer.MAX_VALUE, kind);
    }
    return new Term(new PartitionTransform(kind, (int) number), arguments.group(2).strip());
  }

  /** The unit of time that would name a folder so, such as {@code day(at)} for {@code at_day}. */
  public static Optional<Term> behind(String partitionName) {
    int end = Math.max(0, partitionName.lastIndexOf('_'));
    return Arrays.stream(Kind.values())
        .map(kind -> new Term(new PartitionTransform(kind, 0), partitionName.substring(0, end)))
        .filter(
            term ->
                term.transform.isOfTime() && term.partitionName().equalsIgnoreCase(partitionName))
        .findAny();
  }

  public boolean isOfTime() {
    return switch (kind) {
      case YEAR, MONTH, DAY, HOUR -> true;
      case IDENTITY, BUCKET, TRUNCATE -> false;
    };
  }

  public boolean takes(DataType type) {
    if (kind == Kind.IDENTITY) {
      return !type.isNested();
    }
    return switch (type.kind()) {
      case TIMESTAMP, TIMESTAMP_NTZ -> kind != Kind.TRUNCATE;
      case DATE -> kind != Kind.TRUNCATE && kind != Kind.HOUR;
      case BYTE, SHORT, INT, LONG, DECIMAL, STRING, BINARY -> !isOfTime();
      default -> false;
    };
  }

  public DataType resultType(DataType source) {
    return kind == Kind.IDENTITY || kind == Kind.TRUNCATE ? source : ScalarType.INT;
  }

  /** Whether {@code text} has the form that a folder of this unit of time has. */
  public boolean couldGive(String text) {
    return switch (kind) {
      case YEAR -> text.matches("-?\\d+");
      case MONTH -> text.matches("[-+]?\\d{4,}-\\d\\d");
      case DAY -> text.matches("[-+]?\\d{4,}(-\\d\\d){2}");
      case HOUR -> text.matches("[-+]?\\d{4,}(-\\d\\d){3}");
      case IDENTITY, BUCKET, TRUNCATE -> true;
    };
  }

  private static Kind kindOf(String name) {
    return Kind.valueOf(name.toUpperCase(Locale.ROOT));
  }
}
