package dev.writepath.cli.report;

import dev.writepath.driver.WriteSession;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.environment.Environment;
import dev.writepath.event.Seam;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.lab.report.Report;
import dev.writepath.lab.report.Run;
import dev.writepath.lab.report.Storyboard;
import dev.writepath.lab.trace.TraceRecorder;
import dev.writepath.lab.trace.Watched;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;

/** Records the writes of one command, for its report. */
public final class JobRecording implements AutoCloseable {
  private final Environment environment;
  private final String outputs;
  private @Nullable TraceRecorder recorder;
  private String obstacle = "";

  /** Lists the outputs, as they are before the writes. */
  public JobRecording(Settings session, List<WriteRequest> writes, boolean isStream) {
    this.environment = new Environment(session);
    this.outputs =
        writes.stream().map(WriteRequest::output).distinct().collect(Collectors.joining(", "));
    try {
      recorder =
          environment.withUserJars(() -> TraceRecorder.of(watch(environment, writes, isStream)));
    } catch (IOException | RuntimeException e) {
      // The write will fail for the same reason, with a better message.
      obstacle = Failures.describe(e);
    }
  }

  /** Has a session tell this recording of every step and store call. */
  public void listenTo(WriteSession.Builder session) {
    if (recorder != null) {
      session
          .conf(Seam.STEP_EVENTS.key(), "true")
          .conf(Seam.STORE_EVENTS.key(), "true")
          .conf(Seam.REPORTING_TASKS.key(), Integer.toString(Integer.MAX_VALUE))
          .listener(recorder);
    }
  }

  /**
   * The page, once the session has closed.
   *
   * @param error why the writes did not commit, if they did not
   */
  public Report report(String command, WriteResult result, @Nullable String error)
      throws IOException {
    if (recorder == null) {
      throw new IOException("the output could not be watched (" + obstacle + ")");
    }
    String title = "Write to " + outputs;
    Run run =
        Storyboard.of(
                "write",
                title,
                result.protocol(),
                result.status().name().toLowerCase(Locale.ROOT),
                environment.withUserJars(recorder::trace))
            .judged(null, null, error, null);
    return Report.of("write", title, command, List.of(), List.of(run));
  }

  @Override
  public void close() {
    environment.close();
  }

  static Watched watch(Environment environment, List<WriteRequest> writes, boolean isStream)
      throws IOException {
    WriteRequest first = writes.get(0);
    Settings settings = environment.settings().with(first.settings().asMap());
    Configuration conf = environment.hadoopConf(settings);
    if (Identifier.isTable(first.output())) {
      return Watched.tables(
          writes.stream().map(write -> Identifier.parse(write.output())).toList(), settings, conf);
    }
    Path folder = Locations.qualify(first.output(), conf);
    return isStream ? Watched.stream(folder, conf) : Watched.folder(folder, conf);
  }
}
