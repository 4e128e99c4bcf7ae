package dev.writepath.cli.write;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.flag.FlagValues;
import dev.writepath.cli.flag.SessionFlags;
import dev.writepath.driver.stream.CommittedBatch;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.text.Amounts;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
    name = "stream",
    description = "Watch a folder, and write each file that arrives exactly once, in batches.",
    footer = {
      "  writepath stream inbox out --checkpoint state --schema 'id BIGINT, region STRING'",
      "  writepath stream 'inbox/*.csv' out --checkpoint state --schema 'id INT' --trigger 1min",
      "  writepath stream inbox out --checkpoint state --schema 'id INT' --available-now"
    })
public final class StreamCommand extends JobCommand {
  @Mixin WriteFlags write = new WriteFlags();
  @Mixin SessionFlags session = new SessionFlags();

  @Option(
      names = "--checkpoint",
      order = 40,
      required = true,
      paramLabel = "FOLDER",
      description = "Remembers which files were taken. Give the same one to resume.")
  String checkpoint = "";

  @Option(
      names = "--available-now",
      order = 41,
      description = "Write the files that are there, and stop.")
  boolean availableNow;

  @Option(
      names = "--trigger",
      order = 42,
      paramLabel = "TIME",
      description = "The least time between batches, such as 30s. Default: none.")
  String trigger = "0s";

  private long batches;

  public StreamCommand(Console console) {
    super(console);
  }

  @Override
  protected int execute() {
    page.check(console, List.of(checkpoint));
    StreamRequest request =
        new StreamRequest(
            write.toRequest(), checkpoint, availableNow, FlagValues.duration("--trigger", trigger));
    WriteResult totals =
        inSession(
            session.toBuilder(console),
            session.toSettings(console),
            List.of(request.write()),
            open -> open.stream(request, this::show));
    print(
        fields(totals),
        "Committed %s to %s, as %,d %s."
            .formatted(
                amount(totals.written()),
                request.write().output(),
                batches,
                batches == 1 ? "batch" : "batches"));
    return availableNow ? ExitCode.DONE : ExitCode.INTERRUPTED;
  }

  @Override
  boolean isStream() {
    return true;
  }

  @Override
  public Map<String, Object> fields(WriteResult result) {
    Map<String, Object> fields = super.fields(result);
    fields.put("batches", batches);
    return fields;
  }

  private void show(CommittedBatch batch) {
    batches++;
    say(
        "Batch %d: %s became %s in %s."
            .formatted(
                batch.id(),
                Amounts.count(batch.inputFiles(), "input file"),
                amount(batch.result().written()),
                Amounts.seconds(batch.result().timings().total())));
  }
}
