package dev.writepath.driver.yarn;

import static java.util.Objects.requireNonNull;

import com.google.common.base.Throwables;
import dev.writepath.driver.cluster.Endpoint;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.CommonConfigurationKeysPublic;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.conf.HAUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;

/** Where YARN's resource manager is, and how the driver and it reach each other. */
final class ResourceManager {
  private static final Setting<Duration> CONNECT_TIMEOUT =
      Setting.duration("writepath.yarn.connectTimeout", "4s", TimeUnit.SECONDS);
  private static final Setting<String> DRIVER_HOST = Setting.text("spark.driver.host", "");
  private static final Setting<String> BIND_ADDRESS = Setting.text("spark.driver.bindAddress", "");
  private static final Setting<Integer> PORT = Setting.integer("spark.driver.port", 0, 0);
  private static final Setting<Boolean> TLS = Setting.flag("spark.ssl.rpc.enabled", false);
  private static final int HIGHEST_PORT = 65_535;

  private final YarnConfiguration conf;
  private final Settings settings;

  /** One, or one for each member of a highly available set. */
  private final List<InetSocketAddress> addresses = new ArrayList<>();

  /** Dials nothing, and refuses a configuration that leaves an address at YARN's default. */
  ResourceManager(Configuration site, Settings settings) {
    this.conf = new YarnConfiguration(site);
    this.settings = settings;
    addDefaults();
    // The timeline service's client is not on the class path, and is not needed.
    conf.setBoolean(YarnConfiguration.TIMELINE_SERVICE_ENABLED, false);
    conf.setBoolean(YarnConfiguration.APPLICATION_HISTORY_ENABLED, false);
    conf.setLong(YarnConfiguration.YARN_CLIENT_APPLICATION_CLIENT_PROTOCOL_POLL_INTERVAL_MS, 50);
    boolean several = HAUtil.isHAEnabled(conf) && !HAUtil.getRMHAIds(conf).isEmpty();
    if (HAUtil.isHAEnabled(conf) && !several) {
      throw notConfigured(YarnConfiguration.RM_HA_IDS);
    }
    for (String id : several ? HAUtil.getRMHAIds(conf) : List.of("")) {
      addresses.add(resolve(YarnConfiguration.RM_ADDRESS, id, YarnConfiguration.DEFAULT_RM_PORT));
      resolve(
          YarnConfiguration.RM_SCHEDULER_ADDRESS, id, YarnConfiguration.DEFAULT_RM_SCHEDULER_PORT);
    }
  }

  /** The site's settings. Their long retries let a running job survive a restart of YARN. */
  YarnConfiguration conf() {
    return conf;
  }

  /** Settings under which a client gives up within seconds, where YARN's take 15 minutes. */
  YarnConfiguration failFastConf() {
    int retries = 2 * addresses.size();
    long pause = Math.max(1, settings.get(CONNECT_TIMEOUT).toMillis() / retries);
    YarnConfiguration failFast = new YarnConfiguration(conf);
    failFast.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_MAX_WAIT_MS, pause * retries);
    failFast.setLong(YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS, pause);
    failFast.setInt(YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS, retries);
    failFast.setLong(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS, pause);
    failFast.setLong(YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_MAX_MS, pause);
    failFast.setInt(CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_KEY, 0);
    failFast.setInt(
        CommonConfigurationKeysPublic.IPC_CLIENT_CONNECT_MAX_RETRIES_ON_SOCKET_TIMEOUTS_KEY, 0);
    return failFast;
  }

  /** Whether the resource manager is on loopback, so that every node must be this machine. */
  boolean isOnLoopback() {
    return addresses.stream()
        .allMatch(address -> !address.isUnresolved() && address.getAddress().isLoopbackAddress());
  }

  /** By default the driver listens only on the local address that routes to the cluster. */
  Endpoint endpointOfDriver() {
    int port = settings.get(PORT);
    if (port > HIGHEST_PORT) {
      throw Condition.INVALID_CONF_VALUE.error(
          "The setting %s cannot be '%d': it takes a port.", PORT.key(), port);
    }
    String bind = settings.get(BIND_ADDRESS);
    String host = settings.get(DRIVER_HOST);
    if (host.isBlank()) {
      host = bind.isBlank() || isWildcard(bind) ? facingAddress().getHostAddress() : bind;
    }
    return new Endpoint(
        new InetSocketAddress(bind.isBlank() ? host : bind, port), host, settings.get(TLS));
  }

  @Override
  public String toString() {
    return addresses.stream().map(NetUtils::getHostPortString).collect(Collectors.joining(" or "));
  }

  /** The command line hides YARN's own file of defaults behind an empty one of the same name. */
  private void addDefaults() {
    Configuration defaults = new Configuration(false);
    YarnConfiguration.class
        .getClassLoader()
        .resources("yarn-default.xml")
        .forEach(defaults::addResource);
    defaults.forEach(entry -> conf.setIfUnset(entry.getKey(), entry.getValue()));
  }

  private InetAddress facingAddress() {
    if (isOnLoopback()) {
      return InetAddress.getLoopbackAddress();
    }
    Exception last = null;
    for (InetSocketAddress address : addresses) {
      // Connecting a datagram socket consults the routing table and sends nothing.
      try (DatagramSocket socket = new DatagramSocket()) {
        socket.connect(address);
        return socket.getLocalAddress();
      } catch (IOException | UncheckedIOException e) {
        last = e;
      }
    }
    throw unreachable(requireNonNull(last));
  }

  WriteException unreachable(Exception cause) {
    return Condition.EXECUTOR_START_FAILED.error(
        cause,
        "Cannot reach YARN's resource manager at %s: %s. Check that it runs, and %s in HADOOP_CONF_DIR.",
        this,
        Failures.describe(Throwables.getRootCause(cause)),
        YarnConfiguration.RM_ADDRESS);
  }

  /** Derives an address from the host name where only that is given, and sets it in conf. */
  private InetSocketAddress resolve(String plainKey, String id, int defaultPort) {
    String key = HAUtil.addSuffix(plainKey, id);
    String address = conf.getTrimmed(key, "");
    if (address.isEmpty()) {
      address = conf.getTrimmed(HAUtil.addSuffix(YarnConfiguration.RM_HOSTNAME, id), "");
    }
    if (address.isEmpty() || isWildcard(address)) {
      throw notConfigured(key);
    }
    try {
      InetSocketAddress resolved = NetUtils.createSocketAddr(address, defaultPort, key);
      conf.set(key, NetUtils.getHostPortString(resolved));
      return resolved;
    } catch (IllegalArgumentException e) {
      throw Condition.INVALID_CONF_VALUE.error(
          e, "The setting %s cannot be '%s': it takes HOST:PORT.", key, address);
    }
  }

  private static boolean isWildcard(String address) {
    return address.matches("(0\\.0\\.0\\.0|\\[::])(:\\d+)?|::");
  }

  private static WriteException notConfigured(String key) {
    return Condition.INVALID_CONF_VALUE.error(
        "--master yarn needs a resource manager, and %s names none. Set HADOOP_CONF_DIR or YARN_CONF_DIR to the folder of your yarn-site.xml, or give --conf spark.hadoop.%s=HOST.",
        key, YarnConfiguration.RM_HOSTNAME);
  }
}
