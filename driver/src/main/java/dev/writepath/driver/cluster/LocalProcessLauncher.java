package dev.writepath.driver.cluster;

import dev.writepath.job.Condition;
import dev.writepath.job.Secrets;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.proto.Wire;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** Starts each executor as a JVM on this machine, with the driver's {@code java} and class path. */
public final class LocalProcessLauncher implements ExecutorLauncher {
  private static final Setting<String> LOCAL_DIR = Setting.text("spark.local.dir", "");
  private static final Path SHELL = Path.of("/bin/sh");

  private final String mainClass;

  public LocalProcessLauncher() {
    this("dev.writepath.executor.ExecutorMain");
  }

  /** Starts {@code mainClass}, which gets the arguments of {@code ExecutorMain}. */
  public LocalProcessLauncher(String mainClass) {
    this.mainClass = mainClass;
  }

  @Override
  public LocalProcess launch(LaunchRequest request) throws IOException {
    List<String> command = new ArrayList<>(ignoringTerminalSignals());
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    List<String> options = JvmOptions.of(request.spec());
    Path scratch = createScratch(request.spec().settings());
    // Codecs unpack their native libraries there, and a killed JVM cannot remove them.
    command.add("-Djava.io.tmpdir=" + scratch);
    command.addAll(withSecretsInAFile(options, scratch));
    command.add(mainClass);
    command.add(request.executorId());
    command.add(request.driver().getHostString());
    command.add(Integer.toString(request.driver().getPort()));
    command.add(scratch.toString());
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder.environment().remove(Wire.TRUST_VARIABLE);
    builder.environment().putAll(request.environment());
    return LocalProcess.start(builder, request.executorId(), scratch);
  }

  /** Any user can read a command line. Only its owner can read the scratch folder. */
  private static List<String> withSecretsInAFile(List<String> options, Path scratch)
      throws IOException {
    if (Secrets.redactArguments(options).equals(options)) {
      return options;
    }
    return List.of(
        "@" + Files.writeString(scratch.resolve("jvm-options"), JvmOptions.asFile(options)));
  }

  /**
   * A terminal signals its whole process group, but only the driver should act on Ctrl-C: it needs
   * its executors to abort their tasks. A JVM leaves alone a signal that was ignored when it
   * started, so this also covers the time before any Java code runs.
   */
  private static List<String> ignoringTerminalSignals() {
    return Files.isExecutable(SHELL)
        ? List.of(SHELL.toString(), "-c", "trap '' INT HUP; exec \"$@\"", "sh")
        : List.of();
  }

  private static Path createScratch(Settings settings) {
    String first = settings.get(LOCAL_DIR).split(",", -1)[0];
    Path parent = Path.of(first.isBlank() ? System.getProperty("java.io.tmpdir") : first);
    try {
      if (!Files.isDirectory(parent)) {
        Files.createDirectories(parent);
      }
      return Files.createTempDirectory(parent.toAbsolutePath(), "writepath-executor-");
    } catch (IOException e) {
      throw Condition.EXECUTOR_START_FAILED.error(
          e,
          "Cannot create a scratch folder in %s: %s. Name a writable folder in %s.",
          parent,
          e,
          LOCAL_DIR.key());
    }
  }
}
