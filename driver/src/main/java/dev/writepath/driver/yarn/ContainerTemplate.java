package dev.writepath.driver.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.JvmOptions;
import dev.writepath.driver.cluster.LaunchRequest;
import dev.writepath.job.Condition;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.ApplicationConstants;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.LocalResource;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.Resource;
import org.apache.hadoop.yarn.client.api.AMRMClient.ContainerRequest;

/** What the containers of one application have in common: their size, files and command. */
final class ContainerTemplate {
  static final Setting<Long> OVERHEAD =
      new Setting<>("spark.executor.memoryOverhead", "0", ContainerTemplate::parseMebibytes);
  private static final Setting<Long> LEAST_OVERHEAD =
      new Setting<>("spark.executor.minMemoryOverhead", "384m", ContainerTemplate::parseMebibytes);
  private static final Setting<Double> OVERHEAD_FACTOR =
      Setting.number("spark.executor.memoryOverheadFactor", 0.1, 0, 100);
  private static final Setting<String> NODE_LABEL =
      Setting.text("spark.yarn.executor.nodeLabelExpression", "");
  private static final String VARIABLE_PREFIX = "spark.executorEnv.";
  private static final String MAIN = "dev.writepath.executor.ContainerMain";
  private static final int MEBIBYTE_BITS = 20;

  private final Settings settings;
  private final long heap;
  private final long overhead;
  private final Resource size;
  private final ExecutorArchive archive;

  ContainerTemplate(ClusterSpec spec) {
    settings = spec.settings();
    heap = Math.max(1, JvmOptions.heapBytes(spec) >> MEBIBYTE_BITS);
    overhead =
        settings.find(OVERHEAD.key()).isPresent()
            ? settings.get(OVERHEAD)
            : Math.max(settings.get(LEAST_OVERHEAD), (long) (heap * settings.get(OVERHEAD_FACTOR)));
    size = Resource.newInstance(heap + overhead, spec.cores());
    archive = ExecutorArchive.of(spec);
  }

  ExecutorArchive archive() {
    return archive;
  }

  /** Refuses a size that YARN would never grant. */
  void checkFits(Resource largest) {
    if (size.getMemorySize() > largest.getMemorySize()) {
      throw Condition.INVALID_ARGUMENT.error(
          "An executor needs %d MB (%d of heap and %d of overhead), and YARN's largest container has %d MB. Lower --executor-memory or %s.",
          size.getMemorySize(), heap, overhead, largest.getMemorySize(), OVERHEAD.key());
    }
    if (size.getVirtualCores() > largest.getVirtualCores()) {
      throw Condition.INVALID_ARGUMENT.error(
          "An executor needs %d cores, and YARN's largest container has %d. Lower --cores.",
          size.getVirtualCores(), largest.getVirtualCores());
    }
  }

  ContainerRequest newRequest() {
    String label = settings.get(NODE_LABEL);
    return new ContainerRequest(
        size, null, null, Priority.newInstance(1), true, label.isBlank() ? null : label);
  }

  /** The token goes in the credentials, because YARN writes the environment into a script. */
  ContainerLaunchContext launchContext(
      LaunchRequest request, LocalResource uploaded, Credentials delegated) throws IOException {
    Credentials credentials = new Credentials(delegated);
    request
        .environment()
        .forEach((name, value) -> credentials.addSecretKey(new Text(name), value.getBytes(UTF_8)));
    return ContainerLaunchContext.newInstance(
        Map.of(ExecutorArchive.LINK, uploaded),
        environment(),
        command(request),
        null,
        DelegationTokens.serialize(credentials),
        null);
  }

  private Map<String, String> environment() throws IOException {
    Map<String, String> variables = new HashMap<>();
    // Java names files in the locale's encoding, and a node manager often has no locale.
    variables.put("LC_ALL", "C.UTF-8");
    if (!UserGroupInformation.isSecurityEnabled()) {
      // Such a cluster runs every container as one user, who would come to own the output.
      variables.put("HADOOP_USER_NAME", UserGroupInformation.getCurrentUser().getUserName());
    }
    settings
        .asMap()
        .forEach(
            (key, value) -> {
              if (key.startsWith(VARIABLE_PREFIX)) {
                variables.put(key.substring(VARIABLE_PREFIX.length()), value);
              }
            });
    return variables;
  }

  /** Both output streams go to {@code stderr}, because YARN puts its end in the diagnostics. */
  private static List<String> command(LaunchRequest request) {
    return List.of(
        "exec",
        "'${JAVA_HOME:+$JAVA_HOME/bin/}java'",
        "'-Djava.io.tmpdir=$PWD/tmp'",
        "@" + ExecutorArchive.LINK + "/" + ExecutorArchive.OPTIONS,
        MAIN,
        request.executorId(),
        request.driver().getHostString(),
        Integer.toString(request.driver().getPort()),
        "'$PWD/tmp'",
        ">" + ApplicationConstants.LOG_DIR_EXPANSION_VAR + "/" + ApplicationConstants.STDERR,
        "2>&1");
  }

  /** As in Spark, a bare number counts mebibytes. */
  private static long parseMebibytes(String text) {
    return Setting.parseBytes(text.matches("\\d+") ? text + "m" : text) >> MEBIBYTE_BITS;
  }
}
