package dev.writepath.cli;

import dev.writepath.job.WriteRequest;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
    name = "write",
    description = "Read files, and commit their rows to a folder as Spark would.",
    footer = {
      "  writepath write orders.csv out --schema 'id BIGINT, region STRING, price DECIMAL(9,2)'",
      "  writepath write 'logs/*.csv' out --schema 'day DATE, text STRING' --partition-by day",
      "  writepath write in out --schema 'id INT' --mode overwrite --executors 2 --json",
      "  writepath write in out --schema 'id INT' --jars mine.jar --protocol com.example.Mine"
    })
final class WriteCommand extends JobCommand {
  @Mixin WriteFlags write = new WriteFlags();
  @Mixin SessionFlags session = new SessionFlags();

  WriteCommand(Console console) {
    super(console);
  }

  @Override
  int execute() {
    WriteRequest request = write.toRequest();
    printResult(inSession(session.toBuilder(), open -> open.write(request)), request.output());
    return ExitCode.DONE;
  }
}
