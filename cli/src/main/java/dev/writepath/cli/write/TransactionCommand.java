package dev.writepath.cli.write;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.flag.SessionFlags;
import dev.writepath.job.WriteRequest;
import java.util.List;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "transaction",
    description = "Run several writes to tables, and commit all of them or none.",
    footer = {
      "  writepath transaction nightly --warehouse lake",
      "",
      "where the file nightly holds:",
      "  orders.csv table:shop.orders --mode append --schema 'id BIGINT, region STRING'",
      "  table:shop.orders table:shop.by_region --mode overwrite --partition-by region"
    })
public final class TransactionCommand extends JobCommand {
  @Parameters(
      paramLabel = "FILE",
      description = "On each line the arguments of one write, quoted as for a shell.")
  String file = "";

  @Mixin SessionFlags session = new SessionFlags();

  public TransactionCommand(Console console) {
    super(console);
  }

  @Override
  protected int execute() {
    page.check(console, List.of(file));
    List<WriteRequest> writes =
        new TransactionFile(file, console, session.toSettings(console)).read();
    printResult(
        inSession(
            session.toBuilder(console),
            session.toSettings(console),
            writes,
            open -> open.transaction(writes)),
        writes.stream().map(WriteRequest::output).distinct().collect(Collectors.joining(", ")));
    return ExitCode.DONE;
  }
}
