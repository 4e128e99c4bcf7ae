package dev.writepath.job;

import java.time.Duration;

/**
 * A write that goes on as files arrive.
 *
 * @param write what to watch, and where and how to write it
 * @param checkpoint the folder that remembers which files were taken
 * @param availableNow whether to stop after the files that are there at the start
 * @param triggerInterval the least time from the start of one batch to that of the next
 */
public record StreamRequest(
    WriteRequest write, String checkpoint, boolean availableNow, Duration triggerInterval) {

  /** A stream that writes the files that are there, and stops. */
  public static StreamRequest availableNow(WriteRequest write, String checkpoint) {
    return new StreamRequest(write, checkpoint, true, Duration.ZERO);
  }

  /** A stream that runs until its session is cancelled. */
  public static StreamRequest watching(
      WriteRequest write, String checkpoint, Duration triggerInterval) {
    return new StreamRequest(write, checkpoint, false, triggerInterval);
  }
}
