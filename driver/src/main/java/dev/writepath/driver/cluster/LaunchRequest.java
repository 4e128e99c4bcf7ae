package dev.writepath.driver.cluster;

import java.net.InetSocketAddress;

/**
 * What an executor needs in order to find its driver and be admitted.
 *
 * @param token a secret, to be kept out of command lines and logs
 */
public record LaunchRequest(
    String executorId, InetSocketAddress driver, String token, ClusterSpec spec) {
  @Override
  public String toString() {
    return "executor " + executorId + " of the driver at " + driver;
  }
}
