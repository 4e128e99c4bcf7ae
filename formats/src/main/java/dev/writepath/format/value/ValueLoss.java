package dev.writepath.format.value;

import dev.writepath.data.Field;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;

/**
 * A value that would not be read back as it was given. A writer throws it under {@link
 * Settings#LOSSLESS}, and whoever knows the column makes it the job's error.
 */
public final class ValueLoss extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /**
   * @param problem the cause and the remedy, to follow a colon
   */
  public ValueLoss(String problem) {
    super(problem);
  }

  public static ValueLoss notUtf8() {
    return new ValueLoss(
        "a value has bytes that are not UTF-8. Read the column with --column-type NAME=BINARY, or"
            + " write Parquet.");
  }

  public WriteException in(Field column) {
    return in("the column " + column.quotedName());
  }

  /** No other attempt would fare better, so the error's condition allows none. */
  public WriteException in(String place) {
    return Condition.VALUE_DOES_NOT_FIT.error(
        "Cannot write %s: %s To accept the loss, as Spark does, give --conf %s=false.",
        place, getMessage(), Settings.LOSSLESS.key());
  }
}
