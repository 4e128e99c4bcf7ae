package dev.writepath.lab.verdict;

import dev.writepath.lab.trace.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a verdict rests on.
 *
 * @param outcome that of the first job; null if it was refused
 * @param allowed the states of the output that the jobs' outcomes allow
 */
public record Evidence(Trace trace, @Nullable JobOutcome outcome, List<List<Row>> allowed) {
  /**
   * The process name, in a trace, of the recovery that follows the jobs. A recovery that runs
   * between jobs has this as a prefix.
   */
  public static final String RECOVERY = "recover";
}
