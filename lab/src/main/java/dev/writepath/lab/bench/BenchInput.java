package dev.writepath.lab.bench;

import dev.writepath.driver.WriteSession;
import dev.writepath.job.WriteRequest;
import java.io.IOException;

/**
 * What the jobs of a benchmark write, and how their output is read back.
 *
 * <p>Jobs that write to one destination are numbered, so that their rows can differ. Job {@link
 * #FILL} is the untimed one that gives the destination its first rows.
 */
interface BenchInput {
  int FILL = -1;

  /** Does the untimed work that the outputs of {@code protocol} need in order to be verified. */
  default void prepare(String protocol, WriteSession session, BenchOutputs outputs)
      throws IOException {}

  /** The workload, with the rows and tasks that one job has. */
  Workload workload();

  /** A job's input and layout. */
  WriteRequest.Builder request(int job);

  /** What {@code output} would hold if that job alone had written to it. */
  OutputDigest rowsOf(int job, BenchOutput output) throws IOException;

  /** The rows of {@link #FILL} in the partitions that no other job writes to. */
  OutputDigest untouched() throws IOException;

  /** What a reader sees. */
  OutputDigest read(BenchOutput output) throws IOException;
}
