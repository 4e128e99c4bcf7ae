package dev.writepath.cli.console;

import static java.util.Objects.requireNonNull;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.JobStage;
import dev.writepath.job.Secrets;
import dev.writepath.job.WriteException;
import dev.writepath.text.ShellWords;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** What all subcommands share: {@code --json}, {@code --verbose}, and how an error is told. */
public abstract class Subcommand implements Callable<Integer> {
  protected final Console console;

  @Option(names = "--json", order = 98, description = "Print the result as one JSON object.")
  public boolean json;

  @Option(names = "--verbose", order = 99, description = "Show stack traces with errors.")
  boolean verbose;

  @Spec @Nullable CommandSpec spec;

  protected Subcommand(Console console) {
    this.console = console;
  }

  /** Does the work, prints the result, and returns the exit code. */
  protected abstract int execute() throws IOException;

  /** The fields that this command's JSON has even when it fails. */
  protected Map<String, Object> fieldsOnFailure(WriteException error) {
    return Json.object("status", "failed");
  }

  protected int exitCodeFor(WriteException error) {
    return ExitCode.of(error);
  }

  @Override
  public final Integer call() {
    try {
      return checkOutput(execute());
    } catch (WriteException e) {
      return report(e, json);
    } catch (IOException | RuntimeException | Error e) {
      Optional<WriteException> named = Failures.ofTheMachine("The command failed", e);
      if (named.isPresent()) {
        report(named.get(), json);
        return ExitCode.FAILED;
      }
      String message = "Unexpected error: %s. Run again with --verbose to see where.".formatted(e);
      return report(new WriteException(Condition.INTERNAL_ERROR, message, e), json);
    }
  }

  /** Whether the command exists to commit, so that to fail it afterwards would invite a rerun. */
  protected boolean commits() {
    return false;
  }

  /**
   * The error of a command that is not seen to its end, with what its stage tells of the output.
   */
  public WriteException cutShort(JobStage stage, Condition condition, String cause) {
    return new WriteException(condition, cause + " It may have left files in its folder.");
  }

  /** The exit code of a command that ended with {@code code}, given what became of its output. */
  public final int checkOutput(int code) {
    Optional<IOException> lost = console.lostOutput();
    if (lost.isEmpty()) {
      return code;
    }
    WriteException error =
        Failures.explain(
            "Standard output is incomplete, because it could not be written",
            lost.get(),
            Condition.STORE_ERROR);
    if (commits()) {
      console
          .err()
          .println("warning: " + error.getMessage() + " The command itself has succeeded.");
      return code;
    }
    report(error, false);
    return code == ExitCode.DONE ? ExitCode.FAILED : code;
  }

  protected final List<String> arguments() {
    return requireNonNull(spec).commandLine().getParseResult().originalArgs();
  }

  /** The command as it was given, with its secrets masked, for a report to show. */
  protected final String commandLine() {
    return Secrets.redactArguments(arguments()).stream()
        .map(ShellWords::quoted)
        .collect(Collectors.joining(" ", "writepath ", ""));
  }

  /** Prints a result, as JSON or for people. */
  protected final void print(Map<String, Object> fields, String text) {
    console.out().println(json ? Json.text(fields) : text);
  }

  public final int report(WriteException error, boolean asJson) {
    console.err().println("error: [" + error.condition() + "] " + error.getMessage());
    if (verbose) {
      error.printStackTrace(console.err());
    }
    if (asJson) {
      Map<String, Object> fields = fieldsOnFailure(error);
      fields.put(
          "error",
          Json.object("condition", error.condition().name(), "message", error.getMessage()));
      console.out().println(Json.text(fields));
    }
    return exitCodeFor(error);
  }
}
