package dev.writepath.demo;

import static dev.writepath.demo.Cues.FILES_WRITTEN;
import static dev.writepath.demo.Cues.TASKS_DONE;
import static dev.writepath.demo.Take.expect;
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

  private static String play(Stage stage) throws IOException, InterruptedException {
    Take take = stage.take("v1");
    Job job = take.write(take.input("in", "ada bob", "eve max"));
    job.driver().headFor(TASKS_DONE);
    Lane victim = job.attempt("1.0");
    victim.held();
    job.complete("0.0");
    victim.runTo(FILES_WRITTEN);
    take.kill(victim);
    Call failure = job.await(TASK_FAILED, "1.0");
    List<String> orphans = take.look().rowsIn("/attempt_");
    expect(!orphans.isEmpty(), "the killed attempt to leave a file");
    take.tell(
        "kill -9: an executor dies before commitTask",
        """
        Task 0 has committed. Attempt %s had written %s when we killed executor %s (pid %s). Its \
        file is still there, and nobody can tell from looking whether it is complete.""",
        victim,
        list(orphans),
        failure.argument("executor"),
        job.await(LAUNCH_TASK, "1.0").argument("pid"));

    Lane retry = job.attempt("1.1");
    String executor = retry.executor();
    job.complete("1.1");
    job.driver().held();
    Look retried = take.look();
    expect(retried.rowsIn("/task_").containsAll(orphans), "the retry to commit the same rows");
    take.tell(
        "launchTask: the driver runs the task again",
        """
        The driver noticed the loss, and launched attempt %s on executor %s. That one wrote in a \
        fresh folder, and committed. Now %s are on the disk twice. Had the dead attempt \
        written straight into the output folder, readers would have taken its file, complete or not.""",
        retry,
        executor,
        list(orphans));

    WriteResult result = job.commits();
    Look end = take.look();
    expect(end.seen().equals(retried.rowsIn("/task_")) && end.unread().isEmpty(), "each row once");
    take.tell(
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
