package dev.writepath.cluster;

import dev.writepath.driver.cluster.LocalProcessLauncher;
import dev.writepath.executor.ExecutorMain;
import dev.writepath.job.CommitDeniedException;
import dev.writepath.job.TaskContext;
import dev.writepath.proto.JobSpec;
import dev.writepath.proto.TaskOutput;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** An executor process whose tasks do what their job's UUID says. A result is the process id. */
final class ScriptedExecutor {
  enum Script {
    SUCCEED,
    /** The first attempt takes the commit grant and then works until it is killed. */
    STALL_ONCE,
    /** No kill and no interrupt ends the attempt. */
    IGNORE_KILL,
    EXHAUST_HEAP;

    JobSpec job(Map<String, String> settings) {
      return JobSpec.newBuilder().setUuid(name()).putAllSettings(settings).build();
    }
  }

  static final List<TaskSpec> ONE_TASK = List.of(TaskSpec.getDefaultInstance());
  static final LocalProcessLauncher LAUNCHER =
      new LocalProcessLauncher(ScriptedExecutor.class.getName());

  private ScriptedExecutor() {}

  public static void main(String[] args) {
    ExecutorMain.runAndHalt(
        args,
        System.getenv(),
        job -> (task, context) -> run(Script.valueOf(job.getUuid()), context));
  }

  private static TaskOutput run(Script script, TaskContext context) throws IOException {
    Files.writeString(context.scratchFolder().resolve("spill"), "rows");
    if (!context.canCommit()) {
      throw new CommitDeniedException(context.attempt());
    }
    while (script == Script.STALL_ONCE && context.attempt().number() == 0) {
      context.checkNotKilled();
      LockSupport.parkNanos(1_000_000);
    }
    if (script == Script.IGNORE_KILL) {
      new Semaphore(0).acquireUninterruptibly();
    }
    long[][] hoard = new long[script == Script.EXHAUST_HEAP ? 1 << 10 : 0][];
    Arrays.setAll(hoard, index -> new long[1 << 20]);
    return TaskOutput.newBuilder()
        .setRows(ProcessHandle.current().pid())
        .setBytes(hoard.length)
        .build();
  }
}
