package dev.writepath.text;

import java.time.Duration;
import java.util.List;
import java.util.Locale;

/** Amounts as people read them. */
public final class Amounts {
  private static final List<String> SIZES = List.of("kB", "MB", "GB", "TB");

  private Amounts() {}

  /** As in "1 row" and "2,000 rows". */
  public static String count(long count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }

  public static String bytes(long bytes) {
    if (bytes < 1000) {
      return bytes + " B";
    }
    int size = Math.min(SIZES.size(), (int) Math.log10((double) bytes) / 3);
    return String.format(Locale.ROOT, "%.1f %s", bytes / Math.pow(1000, size), SIZES.get(size - 1));
  }

  public static String seconds(Duration time) {
    return String.format(Locale.ROOT, "%.1f s", time.toMillis() / 1000.0);
  }

  /** A time with about three digits that matter. */
  public static String time(double seconds) {
    if (seconds >= 1) {
      return String.format(Locale.ROOT, seconds < 10 ? "%.2f s" : "%.1f s", seconds);
    }
    return String.format(Locale.ROOT, seconds < 0.01 ? "%.1f ms" : "%.0f ms", seconds * 1000);
  }
}
