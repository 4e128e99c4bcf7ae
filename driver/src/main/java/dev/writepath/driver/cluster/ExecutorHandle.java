package dev.writepath.driver.cluster;

import java.util.concurrent.CompletableFuture;

/** Lets the driver kill an executor that was launched, and learn of its exit. */
public interface ExecutorHandle {
  /** Ends the executor by force, without waiting. May be called again, and after it has exited. */
  void kill();

  /** Completes when the executor can write no more. Its tasks are then given to others. */
  CompletableFuture<Exit> exit();

  /**
   * How an executor ended.
   *
   * @param cause a clause such as "it exited with code 1"
   * @param output the last lines that it printed, or empty
   */
  record Exit(String cause, String output) {}
}
