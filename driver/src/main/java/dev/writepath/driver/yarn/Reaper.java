package dev.writepath.driver.yarn;

import dev.writepath.store.Kerberos;
import java.io.DataInputStream;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.WritableUtils;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.exceptions.ApplicationNotFoundException;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.jspecify.annotations.Nullable;

/**
 * Releases the application of a driver that died without doing so, as by {@code kill -9}. YARN
 * would take ten minutes to notice, and would never remove the staging folder.
 *
 * <p>While the driver lives, this is only a shell that reads a configuration from a pipe. When the
 * driver dies the pipe closes, and the shell passes the configuration to {@link #main}.
 */
final class Reaper {
  private static final String SHELL = "/bin/sh";
  private static final String SCRIPT =
      "trap '' INT HUP TERM; request=$(cat); printf %s \"$request\" | \"$@\"";
  private static final String APPLICATION = "writepath.yarn.reaper.application";
  private static final String STAGING = "writepath.yarn.reaper.staging";

  private final @Nullable Process shell;

  private Reaper(@Nullable Process shell) {
    this.shell = shell;
  }

  static Reaper watch(ApplicationId application, Path staging, Configuration conf)
      throws IOException {
    if (!new File(SHELL).canExecute()) {
      return new Reaper(null);
    }
    Configuration request = new Configuration(conf);
    request.set(APPLICATION, application.toString());
    request.set(STAGING, staging.toString());
    List<String> command = new ArrayList<>(List.of(SHELL, "-c", SCRIPT, "writepath-yarn-reaper"));
    command.addAll(
        List.of(System.getProperty("java.home") + "/bin/java", "-XX:TieredStopAtLevel=1"));
    Optional.ofNullable(System.getProperty("java.security.krb5.conf"))
        .ifPresent(file -> command.add("-Djava.security.krb5.conf=" + file));
    command.add(Reaper.class.getName());
    ProcessBuilder builder =
        new ProcessBuilder(command)
            .redirectOutput(Redirect.DISCARD)
            .redirectError(Redirect.DISCARD);
    builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
    Process shell = builder.start();
    shell.getOutputStream().write(Base64.getEncoder().encode(WritableUtils.toByteArray(request)));
    shell.getOutputStream().flush();
    return new Reaper(shell);
  }

  void cancel() {
    if (shell != null) {
      shell.destroyForcibly();
    }
  }

  static void kill(YarnClient client, ApplicationId application, String diagnostics)
      throws IOException, YarnException {
    try {
      client.killApplication(application, diagnostics);
    } catch (ApplicationNotFoundException neverSubmitted) {
      // There is nothing to end.
    }
  }

  public static void main(String[] args) throws IOException, YarnException {
    Configuration request = new Configuration(false);
    request.readFields(new DataInputStream(Base64.getDecoder().wrap(System.in)));
    Kerberos.logInIfRequired(request);
    try (YarnClient client = YarnClient.createYarnClient()) {
      client.init(request);
      client.start();
      kill(
          client,
          ApplicationId.fromString(request.get(APPLICATION)),
          "The driver's process ended without releasing the application.");
    } finally {
      Path staging = new Path(request.get(STAGING));
      staging.getFileSystem(request).delete(staging, true);
    }
  }
}
