package dev.writepath.driver.stream;

import dev.writepath.job.WriteResult;
import java.time.Duration;
import java.util.List;
import java.util.Optional;

/** What the batches of one run add up to. */
final class Totals {
  private WriteResult.Written written = WriteResult.Written.NOTHING;
  private long badRows;
  private int tasks;
  private int attempts;
  private Duration startup = Duration.ZERO;
  private Duration running = Duration.ZERO;
  private Duration committing = Duration.ZERO;

  void add(WriteResult batch) {
    written = written.plus(batch.written());
    badRows += batch.badRows();
    tasks += batch.tasks();
    attempts += batch.attempts();
    startup = startup.plus(batch.timings().startup());
    running = running.plus(batch.timings().tasks());
    committing = committing.plus(batch.timings().commit());
  }

  WriteResult result(WriteResult.Status status, String protocol) {
    return new WriteResult(
        status,
        protocol,
        Optional.empty(),
        written,
        tasks,
        attempts,
        new WriteResult.Timings(startup, running, committing),
        badRows,
        List.of(),
        Optional.empty(),
        List.of());
  }
}
