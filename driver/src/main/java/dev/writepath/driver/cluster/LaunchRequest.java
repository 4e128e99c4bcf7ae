package dev.writepath.driver.cluster;

import dev.writepath.proto.Wire;
import java.net.InetSocketAddress;
import java.util.Map;

/**
 * What an executor needs in order to find its driver and register.
 *
 * @param token a secret, to be kept out of command lines and logs
 * @param trust the certificate that the driver presents, as one line, or empty without TLS
 */
public record LaunchRequest(
    String executorId, InetSocketAddress driver, String token, ClusterSpec spec, String trust) {
  /** For a driver that does not use TLS. */
  public LaunchRequest(
      String executorId, InetSocketAddress driver, String token, ClusterSpec spec) {
    this(executorId, driver, token, spec, "");
  }

  /** The variables that an executor's process reads. */
  public Map<String, String> environment() {
    return trust.isEmpty()
        ? Map.of(Wire.TOKEN_VARIABLE, token)
        : Map.of(Wire.TOKEN_VARIABLE, token, Wire.TRUST_VARIABLE, trust);
  }

  @Override
  public String toString() {
    return "executor " + executorId + " of the driver at " + driver;
  }
}
