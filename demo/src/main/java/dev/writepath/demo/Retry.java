package dev.writepath.demo;

import static dev.writepath.demo.Breakpoints.FILES_WRITTEN;
import static dev.writepath.demo.Breakpoints.TASKS_DONE;
import static dev.writepath.demo.LessonRun.expect;
import static dev.writepath.demo.Words.list;
import static dev.writepath.event.Step.LAUNCH_TASK;
import static dev.writepath.event.Step.TASK_FAILED;
import static dev.writepath.text.Amounts.count;

import dev.writepath.event.Call;
import dev.writepath.job.WriteResult;
import java.io.IOException;
import java.util.List;

/** An executor is killed when its file is written and not yet committed. */
final class Retry {
  static final Lesson LESSON =
      new Lesson(
          "retry",
          "A killed executor, and the retry",
          """
          Why not write straight into the output folder? Because a process that is killed cleans \
          nothing up, and its task has to be run again. This time we kill an executor.""",
          Retry::play);

  private Retry() {}

  private static String play(LessonContext context) throws IOException, InterruptedException {
    LessonRun run = context.newRun("v1");
    Job job = run.write(run.input("in", "ada bob", "eve max"));
    job.driver().resumeUntil(TASKS_DONE);
    SteppedActor killed = job.attempt("1.0");
    killed.held();
    job.complete("0.0");
    killed.runTo(FILES_WRITTEN);
    run.kill(killed);
    Call failure = job.await(TASK_FAILED, "1.0");
    List<String> orphans = run.snapshot().rowsIn("/attempt_");
    expect(!orphans.isEmpty(), "the killed attempt to leave a file");
    run.explain(
        "kill -9: an executor dies before commitTask",
        """
        Task 0 has committed. Attempt %s had written %s when we killed executor %s (pid %s). Its \
        file is still there, and nobody can tell from looking whether it is complete.""",
        killed,
        list(orphans),
        failure.argument("executor"),
        job.await(LAUNCH_TASK, "1.0").argument("pid"));

    SteppedActor retry = job.attempt("1.1");
    String executor = retry.executor();
    job.complete("1.1");
    job.driver().held();
    FolderState retried = run.snapshot();
    expect(retried.rowsIn("/task_").containsAll(orphans), "the retry to commit the same rows");
    run.explain(
        "launchTask: the driver runs the task again",
        """
        The driver noticed the loss, and launched attempt %s on executor %s. That one wrote in a \
        fresh folder, and committed. Now %s are on the disk twice. Had the dead attempt \
        written straight into the output folder, readers would have taken its file, complete or not.""",
        retry,
        executor,
        list(orphans));

    WriteResult result = job.commits();
    FolderState end = run.snapshot();
    expect(end.seen().equals(retried.rowsIn("/task_")) && end.unread().isEmpty(), "each row once");
    run.explain(
        "commitJob: only what was committed comes out",
        """
        The driver moves the files of the task_ folders, and no others. The dead attempt's file is \
        deleted with the rest of _temporary. It took %s to do %s, and each row is there once.""",
        count(result.attempts(), "attempt"),
        count(result.tasks(), "task"));
    return """
        A task may run any number of times, but only one attempt's files are published. A private \
        folder for each attempt is what makes a retry safe.""";
  }
}
