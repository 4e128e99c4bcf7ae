package dev.writepath.executor;

import dev.writepath.executor.task.WriteTasks;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.proto.Wire;
import java.net.InetSocketAddress;
import java.nio.file.Path;

/** The entry point of an executor process. */
public final class ExecutorMain {
  private static final String USAGE =
      "An executor takes ID HOST PORT SCRATCH_FOLDER, and its driver's token in "
          + Wire.TOKEN_VARIABLE
          + ".";

  private ExecutorMain() {}

  public static void main(String[] args) {
    runAndHalt(args, WriteTasks::prepare);
  }

  /**
   * Serves the driver that {@code args} name, then halts the JVM. An orderly exit would wait for
   * shutdown hooks, and those of file systems can wait for a store.
   */
  public static void runAndHalt(String[] args, TaskRunnerFactory runners) {
    int exitCode = 1;
    try {
      String token = System.getenv(Wire.TOKEN_VARIABLE);
      if (args.length != 4 || token == null) {
        throw new WriteException(Condition.INVALID_ARGUMENT, USAGE);
      }
      InetSocketAddress driver = new InetSocketAddress(args[1], Integer.parseInt(args[2]));
      new Executor(args[0], driver, token, Path.of(args[3]), runners).run();
      exitCode = 0;
    } catch (WriteException e) {
      System.err.println(e.getMessage());
    } catch (RuntimeException | Error e) {
      System.err.print(Messages.stackTrace(e));
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }
}
