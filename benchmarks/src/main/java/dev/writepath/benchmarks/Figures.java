package dev.writepath.benchmarks;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;

/** Collects pairs of measurements. A figure is the median of its pairs' ratios. */
final class Figures {
  private record Figure(String name, String unit, double goal) {}

  private record Pair(double measured, double yardstick) {
    double ratio() {
      return measured / yardstick;
    }
  }

  private final Map<Figure, List<Pair>> pairs = new LinkedHashMap<>();

  /** Adds a pair to the figure of that name, whose ratio should be at most {@code goal}. */
  void add(String name, String unit, double measured, double yardstick, double goal) {
    pairs
        .computeIfAbsent(new Figure(name, unit, goal), figure -> new ArrayList<>())
        .add(new Pair(measured, yardstick));
  }

  /** Like {@link #add}, for a figure that keeps only its highest ratio. */
  void addWorst(String name, String unit, double measured, double yardstick, double goal) {
    List<Pair> kept = pairs.remove(new Figure(name, unit, goal));
    Pair pair = new Pair(measured, yardstick);
    Pair worst = kept == null || pair.ratio() > kept.get(0).ratio() ? pair : kept.get(0);
    add(name, unit, worst.measured(), worst.yardstick(), goal);
  }

  /** Prints a Markdown table, and says whether every goal is met. */
  boolean print(PrintStream out) {
    out.println("| Figure | Measured | Against | Ratio | Range | Goal |");
    out.println("|---|---|---|---|---|---|");
    boolean allMet = true;
    for (Map.Entry<Figure, List<Pair>> entry : pairs.entrySet()) {
      Figure figure = entry.getKey();
      double[] ratios = sorted(entry.getValue(), Pair::ratio);
      boolean isMet = median(ratios) <= figure.goal();
      allMet &= isMet;
      out.printf(
          Locale.ROOT,
          "| %s | %.3g %s | %.3g %s | %.3g | %.3g to %.3g | %s%s |%n",
          figure.name(),
          median(sorted(entry.getValue(), Pair::measured)),
          figure.unit(),
          median(sorted(entry.getValue(), Pair::yardstick)),
          figure.unit(),
          median(ratios),
          ratios[0],
          ratios[ratios.length - 1],
          Double.isInfinite(figure.goal()) ? "none" : figure.goal(),
          isMet ? "" : ", missed");
    }
    return allMet;
  }

  private static double[] sorted(List<Pair> pairs, ToDoubleFunction<Pair> value) {
    return pairs.stream().mapToDouble(value).sorted().toArray();
  }

  private static double median(double[] sorted) {
    return (sorted[(sorted.length - 1) / 2] + sorted[sorted.length / 2]) / 2;
  }
}
