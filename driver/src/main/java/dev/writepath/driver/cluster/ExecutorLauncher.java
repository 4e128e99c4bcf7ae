package dev.writepath.driver.cluster;

import java.io.IOException;

/** Starts executors somewhere: a cluster's first ones, and later those that replace them. */
@FunctionalInterface
public interface ExecutorLauncher {
  /**
   * Sets one executor on its way. This runs on the cluster's event thread, so it must not wait for
   * the executor to come up. The driver's port already accepts connections.
   */
  ExecutorHandle launch(LaunchRequest request) throws IOException;
}
