package dev.writepath.driver.yarn;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Secrets;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.security.PrivilegedExceptionAction;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.security.Credentials;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.security.token.Token;
import org.apache.hadoop.util.StringUtils;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.ApplicationSubmissionContext;
import org.apache.hadoop.yarn.api.records.ContainerLaunchContext;
import org.apache.hadoop.yarn.api.records.Priority;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.client.api.YarnClientApplication;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.exceptions.YarnRuntimeException;
import org.apache.hadoop.yarn.security.AMRMTokenIdentifier;
import org.apache.hadoop.yarn.util.ConverterUtils;
import org.apache.hadoop.yarn.util.Records;

/** A submitted application with its staging folder, until both are released. */
final class Application {
  private static final String TYPE = "WRITEPATH";
  private static final Setting<String> NAME = Setting.text("spark.app.name", "writepath");
  private static final Setting<String> QUEUE = Setting.text("spark.yarn.queue", "default");
  private static final Setting<String> TAGS = Setting.text("spark.yarn.tags", "");
  private static final Setting<Integer> PRIORITY = Setting.integer("spark.yarn.priority", 0, 0);
  private static final Set<YarnApplicationState> ENDED =
      Set.of(
          YarnApplicationState.FINISHED, YarnApplicationState.FAILED, YarnApplicationState.KILLED);
  private static final Duration ACCEPT_TIMEOUT = Duration.ofMinutes(1);
  private static final long POLL_MILLIS = 50;

  private final ResourceManager manager;
  private final YarnClient client;
  private final ApplicationId id;
  private final ApplicationFolder staging;
  private final Reaper reaper;
  private final Credentials credentials = new Credentials();

  /** A separate user, because a JVM may be the master of several applications. */
  private final UserGroupInformation master;

  private Application(
      ResourceManager manager, YarnClient client, ApplicationId id, Settings settings)
      throws IOException {
    this.manager = manager;
    this.client = client;
    this.id = id;
    this.master = UserGroupInformation.createRemoteUser(id.toString());
    this.staging = ApplicationFolder.of(id, manager, settings);
    this.reaper = Reaper.watch(id, staging.folder(), manager.failFastConf());
  }

  /** Returns once the driver may register as the master. If it throws, nothing is left behind. */
  static Application submit(
      ResourceManager manager, ContainerTemplate template, Settings settings) {
    YarnClient client = YarnClient.createYarnClient();
    Application application = null;
    try {
      client.init(manager.failFastConf());
      YarnClientApplication created = connect(client, manager);
      template.checkFits(created.getNewApplicationResponse().getMaximumResourceCapability());
      ApplicationSubmissionContext context = created.getApplicationSubmissionContext();
      describe(context, settings);
      application = new Application(manager, client, context.getApplicationId(), settings);
      application.submitAndWait(context, settings);
      return application;
    } catch (IOException | YarnException | InterruptedException | RuntimeException e) {
      if (application == null) {
        client.stop();
      } else {
        application.abandon(e);
      }
      if (e instanceof InterruptedException) {
        Thread.currentThread().interrupt();
        throw Condition.INTERRUPTED.error(e, "The submission was interrupted.");
      }
      throw e instanceof WriteException known
          ? known
          : Condition.EXECUTOR_START_FAILED.error(
              e,
              "YARN did not accept the application: %s. Check %s, and your rights on the cluster.",
              Failures.describe(e),
              QUEUE.key());
    }
  }

  ApplicationId id() {
    return id;
  }

  YarnConfiguration conf() {
    return manager.conf();
  }

  ApplicationFolder staging() {
    return staging;
  }

  /** The delegation tokens that containers need. Empty unless the cluster is secure. */
  Credentials credentials() {
    return credentials;
  }

  /** Runs {@code call} with the token by which YARN knows this application's master. */
  <T> T asMaster(PrivilegedExceptionAction<T> call) throws IOException, InterruptedException {
    return master.doAs(call);
  }

  /** How YARN says that the application ended, if it has and YARN can be asked. */
  Optional<String> finalReport() {
    try {
      ApplicationReport report = client.getApplicationReport(id);
      return ENDED.contains(report.getYarnApplicationState())
          ? Optional.of(report.getYarnApplicationState() + ": " + report.getDiagnostics().strip())
          : Optional.empty();
    } catch (IOException | YarnException e) {
      return Optional.empty();
    }
  }

  /** Ends the application from outside. One that has ended, or never began, stays as it is. */
  void kill(String diagnostics) throws IOException, YarnException {
    Reaper.kill(client, id, diagnostics);
  }

  /** Ends and releases an application whose master will never register. */
  void abandon(Exception cause) {
    Failures.cleanUp(cause, () -> kill("The driver could not start."));
    release();
  }

  /** Removes the staging folder. A failure is only a warning: the job's outcome is settled. */
  void release() {
    try {
      staging.remove();
    } catch (IOException | RuntimeException e) {
      warn("Cannot remove %s: %s.".formatted(staging.folder(), Failures.describe(e)));
    } finally {
      reaper.cancel();
      client.stop();
    }
  }

  static void warn(String message) {
    System.err.println("warning: " + Secrets.redact(message));
  }

  private static YarnClientApplication connect(YarnClient client, ResourceManager manager)
      throws YarnException {
    try {
      client.start();
      return client.createApplication();
    } catch (IOException | YarnRuntimeException e) {
      throw manager.unreachable(e);
    }
  }

  private static void describe(ApplicationSubmissionContext context, Settings settings) {
    context.setApplicationType(TYPE);
    context.setApplicationName(settings.get(NAME));
    context.setQueue(settings.get(QUEUE));
    context.setApplicationTags(
        Set.copyOf(StringUtils.getTrimmedStringCollection(settings.get(TAGS))));
    if (settings.find(PRIORITY.key()).isPresent()) {
      context.setPriority(Priority.newInstance(settings.get(PRIORITY)));
    }
    context.setUnmanagedAM(true);
    context.setMaxAppAttempts(1);
  }

  private void submitAndWait(ApplicationSubmissionContext context, Settings settings)
      throws IOException, YarnException, InterruptedException {
    staging.create();
    ContainerLaunchContext unlaunched = Records.newRecord(ContainerLaunchContext.class);
    if (UserGroupInformation.isSecurityEnabled()) {
      credentials.addAll(DelegationTokens.obtain(staging.folder(), conf(), settings));
      // The resource manager renews the tokens that it finds here, and cancels them at the end.
      unlaunched.setTokens(DelegationTokens.serialize(credentials));
    }
    context.setAMContainerSpec(unlaunched);
    client.submitApplication(context);
    master.addToken(awaitMastersToken());
  }

  /** YARN hands it out once the scheduler has taken the application's attempt. */
  private Token<AMRMTokenIdentifier> awaitMastersToken()
      throws IOException, YarnException, InterruptedException {
    long deadline = System.nanoTime() + ACCEPT_TIMEOUT.toNanos();
    while (true) {
      ApplicationReport report = client.getApplicationReport(id);
      if (report.getAMRMToken() != null) {
        return ConverterUtils.convertFromYarn(report.getAMRMToken(), (Text) null);
      }
      if (ENDED.contains(report.getYarnApplicationState()) || System.nanoTime() - deadline > 0) {
        throw new YarnException(
            "%s is %s: %s"
                .formatted(id, report.getYarnApplicationState(), report.getDiagnostics()));
      }
      Thread.sleep(POLL_MILLIS);
    }
  }
}
