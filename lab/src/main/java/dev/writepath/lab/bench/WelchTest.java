package dev.writepath.lab.bench;

import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Welch's t-test between the samples of two invocations, with a random effect for the invocation.
 *
 * <p>The samples of one invocation share its compiled code and the machine's load of the moment, so
 * their mean is off by an amount that their spread does not show and more samples do not shrink.
 * One invocation a side cannot estimate that amount, so its variance is given, and added to each
 * side's.
 */
final class WelchTest {
  private WelchTest() {}

  /**
   * The chance of means this far apart, either way, if nothing has changed.
   *
   * @param noise the standard deviation of an invocation's effect, in the samples' unit
   */
  static double pValue(double[] one, double[] other, double noise) {
    if (one.length < 2 || other.length < 2) {
      return 1;
    }
    double first = StatUtils.variance(one) / one.length;
    double second = StatUtils.variance(other) / other.length;
    double variance = first + second + 2 * noise * noise;
    if (variance == 0) {
      return 1;
    }
    // Satterthwaite's degrees of freedom. The given variance is not estimated, and costs none.
    double freedom =
        variance
            * variance
            / (first * first / (one.length - 1) + second * second / (other.length - 1));
    double t = Math.abs(StatUtils.mean(one) - StatUtils.mean(other)) / Math.sqrt(variance);
    return 2 * new TDistribution(Math.min(freedom, 1e6)).cumulativeProbability(-t);
  }
}
