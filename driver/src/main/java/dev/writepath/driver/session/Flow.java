package dev.writepath.driver.session;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteResult;
import java.io.IOException;

/** One way to run a write, as a {@link WriteJob} sees it. */
public interface Flow {
  /** Plans the write and runs it. Returns {@code COMMITTED} or {@code SKIPPED}. */
  WriteResult.Status run() throws IOException;

  /**
   * Tidies up after {@link #run} failed past {@link WriteJob#begin}, and says in a sentence or two
   * what state is left.
   */
  String afterFailure(Condition cause) throws IOException;
}
