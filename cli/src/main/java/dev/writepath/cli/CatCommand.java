package dev.writepath.cli;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.driver.input.RowPrinter;
import dev.writepath.driver.session.Environment;
import dev.writepath.format.FormatContext;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "cat",
    description = "Print the committed rows of a file, a folder or a table as JSON Lines.",
    footer = {
      "  writepath cat out --limit 10",
      "  writepath cat table:shop.orders --warehouse lake --snapshot 5843125907731246011",
      "  writepath cat out --schema 'id INT, name STRING'"
    })
final class CatCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", description = "A file, a folder, a glob or table:NS.NAME.")
  String path = "";

  @Option(
      names = "--limit",
      order = 1,
      paramLabel = "N",
      description = "Stop after this many rows.")
  long limit = Long.MAX_VALUE;

  @Option(
      names = "--snapshot",
      order = 2,
      paramLabel = "ID",
      description = "Print a table as it was at this snapshot of its history.")
  @Nullable Long snapshot;

  @Mixin InputFlags input = new InputFlags();
  @Mixin CatalogFlags catalog = new CatalogFlags();
  @Mixin SettingFlags settings = new SettingFlags();

  CatCommand(Console console) {
    super(console);
  }

  @Override
  int execute() throws IOException {
    if (limit < 0) {
      throw new WriteException(Condition.INVALID_ARGUMENT, "--limit cannot be negative.");
    }
    WriteRequest request = input.read(List.of(path)).to("");
    try (Environment environment = new Environment(settings.toSettings().with(catalog.conf()))) {
      return environment.withUserJars(() -> print(request, environment));
    } catch (IOException e) {
      if (console.isOutputBroken()) {
        // Whether that is a failure is judged for every command alike.
        return ExitCode.DONE;
      }
      throw Failures.ofTheMachine("Cannot print " + path, e)
          .orElseGet(
              () ->
                  new WriteException(
                      Condition.STORE_ERROR,
                      "Cannot print %s: %s. Check that its store can be reached with your credentials."
                          .formatted(path, Failures.describe(e)),
                      e));
    }
  }

  /**
   * Rows may have been printed by the time that damage is found or the store fails, so that is no
   * refusal.
   */
  @Override
  int exitCodeFor(WriteException error) {
    return error.condition().isInputDamage()
            || error.condition().isDiskFault()
            || error.condition() == Condition.STORE_ERROR
        ? ExitCode.FAILED
        : super.exitCodeFor(error);
  }

  private int print(WriteRequest request, Environment environment) throws IOException {
    Settings given = environment.settings();
    FormatContext context =
        new FormatContext(request.inputOptions(), given, environment.hadoopConf(given));
    if (snapshot != null) {
      Identifier table = InputPlanner.tableOf(request).orElseThrow(this::hasNoSnapshots);
      RowPrinter.printSnapshot(table, snapshot, context, limit, console.bytesOut());
      return ExitCode.DONE;
    }
    RowPrinter.print(
        request,
        context,
        limit,
        console.bytesOut(),
        warning -> console.err().println("warning: " + warning));
    return ExitCode.DONE;
  }

  private WriteException hasNoSnapshots() {
    return new WriteException(
        Condition.INVALID_ARGUMENT,
        "%s is no table, so it has no snapshots. Leave out --snapshot.".formatted(path));
  }
}
