package dev.writepath.driver.yarn;

import dev.writepath.driver.cluster.ExecutorHandle.Exit;
import dev.writepath.job.Secrets;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;
import org.apache.hadoop.yarn.api.records.ContainerStatus;

/** Puts YARN's report of a container's end into the driver's words. */
final class ContainerExits {
  private static final int KILLED = 128 + 9;

  /** Lines that YARN wraps around every failure. */
  private static final Pattern BOILERPLATE =
      Pattern.compile(
          "|Exception from container-launch\\.|Container id: .*|Exit code: .*"
              + "|(Error files?: .*)|Last \\d+ bytes of .*|Container exited with a non-zero .*");

  private static final Pattern TIMESTAMP = Pattern.compile("^\\[[\\d-]+ [\\d:.]+]");

  private ContainerExits() {}

  static Exit describe(ContainerStatus status, String host) {
    // YARN repeats the end of the container's log.
    String output =
        Secrets.redact(Objects.requireNonNullElse(status.getDiagnostics(), ""))
            .lines()
            .map(line -> TIMESTAMP.matcher(line).replaceFirst("").stripTrailing())
            .filter(line -> !BOILERPLATE.matcher(line).matches())
            .distinct()
            .collect(Collectors.joining("\n"));
    return new Exit(
        "its container %s on %s %s"
            .formatted(status.getContainerId(), host, cause(status.getExitStatus(), output)),
        output);
  }

  private static String cause(int code, String output) {
    if (output.contains("java.lang.OutOfMemoryError")) {
      return "ran out of memory; raise --executor-memory or lower --cores";
    }
    if (output.contains("UnsupportedClassVersionError")
        || output.matches("(?s).*/java: .*|.*exec: java.*")) {
      return "has no Java 17 or later; name one in spark.executorEnv.JAVA_HOME";
    }
    return switch (code) {
      case ContainerExitStatus.KILLED_EXCEEDED_PMEM, ContainerExitStatus.KILLED_EXCEEDED_VMEM ->
          "was killed by YARN for using too much memory; raise " + ContainerTemplate.OVERHEAD.key();
      case ContainerExitStatus.PREEMPTED -> "was preempted";
      case ContainerExitStatus.ABORTED -> "was taken back by YARN, or its node was lost";
      case ContainerExitStatus.DISKS_FAILED -> "lost its node's disks";
      case ContainerExitStatus.KILLED_BY_APPMASTER -> "was stopped";
      case ContainerExitStatus.INVALID -> "could not be set up";
      case KILLED -> "was killed (exit code " + code + ")";
      default -> "exited with code " + code;
    };
  }
}
