package dev.writepath.cli.executor;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Syntax;
import dev.writepath.job.WriteException;
import picocli.CommandLine;

/**
 * Tells the launcher script which JVM options {@code writepath executor} needs. The script can then
 * become the executor itself, so that every signal reaches the process that writes.
 */
final class ExecutorJvm {
  private ExecutorJvm() {}

  /** Takes the command's flags. Of bad ones it says nothing, and leaves that to the command. */
  public static void main(String[] flags) {
    Console console = Console.takeOverStandardStreams();
    ExecutorCommand command = new ExecutorCommand(console);
    try {
      Syntax.applyTo(new CommandLine(command)).parseArgs(flags);
      String usersOwn = System.getenv().getOrDefault("WRITEPATH_OPTS", "");
      console.out().println(String.join(" ", command.jvmOptions(usersOwn)));
    } catch (CommandLine.ParameterException | WriteException e) {
      System.exit(ExitCode.REFUSED);
    }
  }
}
