package dev.writepath.lab.sweep;

import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.verdict.EndedJob;
import dev.writepath.lab.verdict.Judge;
import dev.writepath.lab.verdict.Row;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.Workload;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.apache.hadoop.fs.Path;

/**
 * A target as it was before and after its one recovery, so that it can be judged several times:
 * once for each order that its jobs may have had.
 */
final class Hindsight implements Target {
  private final Target target;
  private final IoCallable<List<Row>> before;
  private final IoCallable<String> recovery;
  private final IoCallable<List<Row>> after;
  private boolean recovered;

  /** Reads the target, recovers it, and reads it again. */
  Hindsight(Target target) {
    this.target = target;
    this.before = remember(target::read);
    this.recovery =
        remember(
            () -> {
              target.recover();
              return "";
            });
    this.after = remember(target::read);
  }

  /** The kindest ruling that any of the orders gets. */
  Judge.Ruling rule(List<List<EndedJob>> orders, List<String> story) {
    List<Judge.Ruling> rulings = new ArrayList<>();
    for (List<EndedJob> order : orders) {
      recovered = false;
      rulings.add(Judge.rule(this, order, story));
    }
    return Collections.min(rulings, Comparator.comparing(Judge.Ruling::verdict));
  }

  @Override
  public List<Row> read() throws IOException {
    return (recovered ? after : before).call();
  }

  @Override
  public void recover() throws IOException {
    recovered = true;
    recovery.call();
  }

  @Override
  public Path output() {
    return target.output();
  }

  @Override
  public void prepare() {
    throw readOnly();
  }

  @Override
  public WriteRequest request(Workload workload) {
    throw readOnly();
  }

  private static UnsupportedOperationException readOnly() {
    return new UnsupportedOperationException("The trial is over.");
  }

  private static <T> IoCallable<T> remember(IoCallable<T> step) {
    try {
      T result = step.call();
      return () -> result;
    } catch (IOException | WriteException e) {
      return () -> {
        throw e;
      };
    }
  }
}
