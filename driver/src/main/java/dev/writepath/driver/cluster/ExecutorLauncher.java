package dev.writepath.driver.cluster;

import dev.writepath.job.WriteException;
import java.io.IOException;

/** Starts executors somewhere: a cluster's first ones, and later those that replace them. */
@FunctionalInterface
public interface ExecutorLauncher {
  /**
   * Starts one executor. This runs on the cluster's event thread, so it must not wait for the
   * executor to come up. The driver's port already accepts connections.
   */
  ExecutorHandle launch(LaunchRequest request) throws IOException;

  /** Where the driver is to listen. Asked once, before any launch. */
  default Endpoint endpoint() {
    return Endpoint.LOOPBACK;
  }

  /**
   * Whether the executors are certain to see the driver's files at the same {@code file:} paths.
   */
  default boolean sharesLocalFiles() {
    return true;
  }

  /** Called, on any thread, for each write of the session that was refused or did not commit. */
  default void onFailure(WriteException failure) {}

  /**
   * Releases what the launcher holds, and may wait for that. Called once, however the cluster ends,
   * after its executors were killed.
   */
  default void close() {}
}
