package dev.writepath.executor;

import dev.writepath.executor.task.WriteTasks;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.proto.Wire;
import java.lang.invoke.MethodHandles;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.security.SecurityUtil;
import org.apache.hadoop.security.UserGroupInformation;
import org.slf4j.LoggerFactory;

/** The entry point of an executor process. */
public final class ExecutorMain {
  private static final String USAGE =
      "An executor takes ID HOST PORT SCRATCH_FOLDER, and its driver's token in "
          + Wire.TOKEN_VARIABLE
          + ".";

  private ExecutorMain() {}

  public static void main(String[] args) {
    serve(args, System.getenv());
  }

  /** As {@link #main}, but reads the token and certificate from {@code environment}. */
  static void serve(String[] args, Map<String, String> environment) {
    // SLF4J complains of loggers that one thread asks for while another is starting it.
    LoggerFactory.getILoggerFactory();
    CompletableFuture<Void> hadoop =
        CompletableFuture.runAsync(
            ExecutorMain::loadHadoop, work -> new Thread(work, "load-hadoop").start());
    runAndHalt(
        args,
        environment,
        job -> {
          // Two threads that initialize the same classes in different orders can deadlock.
          hadoop.join();
          return WriteTasks.prepare(job);
        });
  }

  /** The first task needs these classes, so another core loads them while this one loads gRPC. */
  private static void loadHadoop() {
    try {
      for (Class<?> type : List.of(JobConf.class, UserGroupInformation.class, SecurityUtil.class)) {
        MethodHandles.lookup().ensureInitialized(type);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  /**
   * Serves the driver that {@code args} name, then halts the JVM. An orderly exit would wait for
   * shutdown hooks, and those of file systems can wait for a store.
   */
  public static void runAndHalt(
      String[] args, Map<String, String> environment, TaskRunnerFactory runners) {
    int exitCode = 1;
    try {
      String token = environment.get(Wire.TOKEN_VARIABLE);
      if (args.length != 4 || token == null) {
        throw new WriteException(Condition.INVALID_ARGUMENT, USAGE);
      }
      InetSocketAddress driver = new InetSocketAddress(args[1], Integer.parseInt(args[2]));
      Trust trust = Trust.ofRun(environment.getOrDefault(Wire.TRUST_VARIABLE, ""));
      new Executor(args[0], driver, token, trust, Path.of(args[3]), runners).run();
      exitCode = 0;
    } catch (WriteException e) {
      System.err.println(e.getMessage());
    } catch (RuntimeException | Error e) {
      System.err.print(ExceptionUtils.getStackTrace(e));
    } finally {
      Runtime.getRuntime().halt(exitCode);
    }
  }
}
