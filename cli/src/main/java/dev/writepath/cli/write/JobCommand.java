package dev.writepath.cli.write;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Host;
import dev.writepath.cli.console.Json;
import dev.writepath.cli.console.Progress;
import dev.writepath.cli.console.Shutdown;
import dev.writepath.cli.console.Subcommand;
import dev.writepath.cli.flag.ClusterFlag;
import dev.writepath.cli.report.JobRecording;
import dev.writepath.cli.report.ReportFlag;
import dev.writepath.driver.WriteSession;
import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.JobStage;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.job.WriteResult.Timings;
import dev.writepath.job.WriteResult.Written;
import dev.writepath.text.Amounts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import java.util.stream.Stream;
import picocli.CommandLine.Mixin;

/** A subcommand that runs writes in a session, and whose JSON describes a {@link WriteResult}. */
public abstract class JobCommand extends Subcommand {
  /** A job that has changed nothing has nothing to clean up but its executors. */
  private static final Duration PLANNING_STOP_LIMIT = Duration.ofSeconds(5);

  @Mixin ClusterFlag cluster = new ClusterFlag();
  @Mixin public ReportFlag page = new ReportFlag();

  private final Progress progress;
  private List<ExecutorInfo> executors = List.of();

  public JobCommand(Console console) {
    super(console);
    this.progress = new Progress(console);
  }

  /** Whether the writes are those of a stream, whose readers follow its log. */
  boolean isStream() {
    return false;
  }

  /**
   * Runs {@code work} in a session, and writes its report, however it ends, if one was asked for.
   *
   * @param settings those of the session
   * @param writes what {@code work} is going to write
   */
  final WriteResult inSession(
      WriteSession.Builder builder,
      Settings settings,
      List<WriteRequest> writes,
      Function<WriteSession, WriteResult> work) {
    if (console.host().isEmpty()) {
      return reporting(builder, settings, writes, work);
    }
    Host.Monitored monitored =
        console.host().get().monitor(commandLine(), settings, writes, isStream(), builder);
    try {
      WriteResult result = reporting(builder, settings, writes, work);
      monitored.ended(result, null);
      return result;
    } catch (RuntimeException | Error e) {
      monitored.ended(
          e instanceof WriteException known ? resultOf(known) : withoutCounts(Status.FAILED),
          e.getMessage());
      throw e;
    }
  }

  private WriteResult reporting(
      WriteSession.Builder builder,
      Settings settings,
      List<WriteRequest> writes,
      Function<WriteSession, WriteResult> work) {
    if (!page.isGiven()) {
      return inSession(builder, work);
    }
    page.check(console, writes.stream().flatMap(this::locationsOf).toList());
    try (JobRecording recording = new JobRecording(settings, writes, isStream())) {
      recording.listenTo(builder);
      try {
        WriteResult result = inSession(builder, work);
        page.write(console, () -> recording.report(commandLine(), result, null));
        return result;
      } catch (WriteException e) {
        page.write(console, () -> recording.report(commandLine(), resultOf(e), e.getMessage()));
        throw e;
      }
    }
  }

  /** Where a write keeps or finds data, so that a page there would be taken for some. */
  private Stream<String> locationsOf(WriteRequest write) {
    return Stream.concat(write.inputs().stream(), Stream.of(write.output()));
  }

  /** Opens a session that shows progress and obeys Ctrl-C, for as long as {@code work} takes. */
  final WriteResult inSession(
      WriteSession.Builder builder, Function<WriteSession, WriteResult> work) {
    try (WriteSession session = builder.listener(progress).open()) {
      console.onInterrupt(session::cancel, () -> overdue(session.stage()));
      try {
        return work.apply(session);
      } finally {
        executors = session.executors();
        progress.erase();
      }
    }
  }

  /** Prints how a write to {@code output} ended. */
  final void printResult(WriteResult result, String output) {
    print(fields(result), summary(result, output));
  }

  @Override
  protected final Map<String, Object> fieldsOnFailure(WriteException error) {
    return fields(resultOf(error));
  }

  private static WriteResult resultOf(WriteException error) {
    return error instanceof JobFailedException failed
        ? failed.result()
        : withoutCounts(Status.FAILED);
  }

  private static WriteResult withoutCounts(Status status) {
    return new WriteResult(
        status,
        "",
        Optional.empty(),
        Written.NOTHING,
        0,
        0,
        new Timings(Duration.ZERO, Duration.ZERO, Duration.ZERO),
        0,
        List.of(),
        Optional.empty(),
        List.of());
  }

  @Override
  protected final boolean commits() {
    return true;
  }

  /** What is known, should the process have to end now. */
  private Shutdown.Overdue overdue(JobStage stage) {
    WriteException error =
        cutShort(
            stage, Condition.INTERRUPTED, "The write was interrupted, and did not stop in time.");
    return new Shutdown.Overdue(
        stage == JobStage.PLANNING ? PLANNING_STOP_LIMIT : Shutdown.LIMIT,
        ExitCode.of(error),
        () -> report(error, json));
  }

  @Override
  public final WriteException cutShort(JobStage stage, Condition condition, String cause) {
    boolean unknown = stage == JobStage.COMMITTING && !isStream();
    String state =
        isStream()
            ? "Run the same command to go on from the last committed batch."
            : switch (stage) {
              case PLANNING -> "It had written nothing.";
              case WRITING ->
                  "Its job commit had not begun. 'writepath recover' on the output lists what it left.";
              case COMMITTING ->
                  "Its commit had begun, and may or may not have taken effect. Run 'writepath recover' on the output, and look at its rows before you write again.";
            };
    return new JobFailedException(
        unknown ? Condition.COMMIT_STATE_UNKNOWN : condition,
        cause + " " + state,
        new TimeoutException(),
        withoutCounts(unknown ? Status.UNKNOWN : Status.FAILED));
  }

  /** Prints a line on standard error, clear of the progress bar. */
  final void say(String line) {
    progress.erase();
    console.err().println(line);
  }

  static String amount(Written written) {
    return "%s in %s (%s)"
        .formatted(
            Amounts.count(written.rows(), "row"),
            Amounts.count(written.files(), "file"),
            Amounts.bytes(written.bytes()));
  }

  public Map<String, Object> fields(WriteResult result) {
    Map<String, Object> fields = new LinkedHashMap<>();
    fields.put("status", result.status().name().toLowerCase(Locale.ROOT));
    fields.put("protocol", result.protocol());
    result.committer().ifPresent(committer -> fields.put("committer", committer));
    fields.put("rows", result.written().rows());
    fields.put("files", result.written().files());
    fields.put("bytes", result.written().bytes());
    fields.put("tasks", result.tasks());
    fields.put("attempts", result.attempts());
    fields.put(
        "executors",
        executors.stream().map(one -> Json.object("id", one.id(), "pid", one.pid())).toList());
    fields.put("seconds", seconds(result.timings()));
    fields.put("badRows", result.badRows());
    fields.put("detected", result.detected());
    if (!result.skippedBatches().isEmpty()) {
      fields.put("skippedBatches", result.skippedBatches());
    }
    result.plan().ifPresent(plan -> fields.putAll(PlanReport.fields(plan)));
    fields.put("warnings", progress.warnings());
    return fields;
  }

  /** Counted from the start of the process, as the user's own watch would. */
  private Map<String, Object> seconds(Timings job) {
    Duration total = console.elapsed();
    Duration startup = total.minus(job.tasks()).minus(job.commit());
    return Json.object(
        "startup", startup, "tasks", job.tasks(), "commit", job.commit(), "total", total);
  }

  private String summary(WriteResult result, String output) {
    if (result.skippedBatches().isEmpty()) {
      return outcome(result, output);
    }
    List<String> keys = result.skippedBatches().stream().distinct().toList();
    String batches =
        (keys.size() == 1 ? "the batch '%s'" : "the batches '%s'")
            .formatted(String.join("', '", keys));
    if (result.status() == Status.COMMITTED || result.tasks() > 0) {
      return "%s Skipped %s, committed earlier.".formatted(outcome(result, output), batches);
    }
    return result.plan().isPresent()
        ? "Would skip %s, committed to %s earlier. This was a dry run, and nothing was changed."
            .formatted(batches, output)
        : "Skipped %s, committed to %s earlier. Nothing was written.".formatted(batches, output);
  }

  private String outcome(WriteResult result, String output) {
    if (result.plan().isPresent()) {
      return PlanReport.text(result, result.plan().get(), output);
    }
    if (result.status() == Status.SKIPPED) {
      return "Skipped: %s exists, and the mode is ignore. Nothing was written.".formatted(output);
    }
    return "Committed %s to %s in %s, with protocol %s%s.%s%s"
        .formatted(
            amount(result.written()),
            output,
            Amounts.seconds(console.elapsed()),
            result.protocol(),
            result
                .committer()
                .map(name -> " and " + name.substring(name.lastIndexOf('.') + 1))
                .orElse(""),
            result.badRows() == 0
                ? ""
                : " Set aside " + Amounts.count(result.badRows(), "bad row") + ".",
            result.detected().isEmpty()
                ? ""
                : " Detected: " + String.join(", ", result.detected()) + ".");
  }
}
