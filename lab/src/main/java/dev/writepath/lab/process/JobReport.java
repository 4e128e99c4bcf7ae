package dev.writepath.lab.process;

import dev.writepath.driver.WriteSession;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.verdict.JobOutcome;
import dev.writepath.lab.verdict.TrialWrite;
import java.util.Optional;

/**
 * How a write ended, as its caller sees it.
 *
 * @param outcome empty if the write was refused
 */
public record JobReport(Optional<JobOutcome> outcome, Optional<WriteException> error) {
  static final JobReport DIED = new JobReport(Optional.of(JobOutcome.DIED), Optional.empty());

  static JobReport ofWriting(WriteSession session, WriteRequest request) {
    try {
      TrialWrite.run(session, request);
      return new JobReport(Optional.of(JobOutcome.COMMITTED), Optional.empty());
    } catch (JobFailedException e) {
      return new JobReport(Optional.of(JobOutcome.of(e)), Optional.of(e));
    } catch (WriteException e) {
      return new JobReport(Optional.empty(), Optional.of(e));
    }
  }
}
