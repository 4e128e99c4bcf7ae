package dev.writepath.demo;

import static dev.writepath.demo.Cues.FILES_WRITTEN;
import static dev.writepath.demo.Cues.TASKS_DONE;
import static dev.writepath.demo.Take.expect;
import static dev.writepath.demo.Words.list;
import static dev.writepath.event.Step.ABORT_TASK;
import static dev.writepath.event.Step.CAN_COMMIT;
import static dev.writepath.event.Step.DENY_COMMIT;
import static dev.writepath.event.Step.GRANT_COMMIT;
import static dev.writepath.event.Step.LAUNCH_TASK;
import static dev.writepath.event.Step.TASK_FAILED;
import static dev.writepath.event.Step.TASK_SUCCEEDED;
import static dev.writepath.lab.process.Trigger.endOf;
import static dev.writepath.text.Amounts.count;

import dev.writepath.event.Call;
import dev.writepath.job.WriteResult;
import java.io.IOException;

/** Two live attempts of one task both ask to commit. */
final class SpeculationLesson {
  static final Lesson LESSON =
      new Lesson(
          "speculation",
          "Speculation, and the commit coordinator",
          """
          A job is as slow as its slowest task. With spark.speculation on, the driver starts a twin \
          of a task that lags, without stopping the original. Then two healthy attempts write the \
          same rows, and both will want to commit.""",
          SpeculationLesson::play);

  private SpeculationLesson() {}

  private static String play(Stage stage) throws IOException, InterruptedException {
    Take take = stage.take("v1");
    Job job =
        take.write(
            take.input("in", "ada bob", "eve max")
                .conf("spark.speculation", "true")
                .conf("spark.speculation.quantile", "0.5")
                .conf("spark.speculation.multiplier", "0.01"));
    job.driver().headFor(TASKS_DONE);
    Lane slow = job.attempt("1.0");
    slow.runTo(FILES_WRITTEN);
    job.complete("0.0");
    Lane twin = job.attempt("1.1");
    twin.runTo(FILES_WRITTEN);
    expect(job.await(LAUNCH_TASK, "1.1").argument("speculative").equals("true"), "a twin");
    Look both = take.look();
    expect(both.filesIn("/attempt_").size() == 2, "a file from each twin");
    take.tell(
        "launchTask: a slow task gets a twin",
        """
        Task 0 has committed, while we hold attempt %s back on executor %s. The driver found it \
        slow, and launched attempt %s on executor %s. Each has now written %s.""",
        slow,
        slow.executor(),
        twin,
        twin.executor(),
        list(both.rowsIn("/attempt_").stream().distinct().toList()));

    twin.runTo(endOf(CAN_COMMIT));
    job.await(GRANT_COMMIT, "1.1");
    slow.runTo(endOf(ABORT_TASK));
    Call denial = job.await(DENY_COMMIT, "1.0");

    expect(take.look().filesIn("/attempt_").size() == 1, "the loser to delete its file");
    take.tell(
        "canCommit: the first to ask wins",
        """
        Before its rename, an attempt asks the driver's OutputCommitCoordinator. Attempt %s asked \
        first, and was granted the commit. Attempt %s asked next, and was denied ("%s"). It ran \
        abortTask, which deleted its folder.""",
        twin,
        slow,
        denial.argument("reason"));

    // Left alone while it still ran, the twin would be found slow in its turn.
    job.complete("1.1");
    slow.release();
    expect(job.await(TASK_FAILED, "1.0").argument("counts").equals("false"), "a harmless denial");
    WriteResult result = job.commits();
    expect(
        take.look().seen().equals(both.rowsIn("").stream().distinct().toList()), "each row once");
    take.tell(
        "commitTask, commitJob: the winner goes on as usual",
        "Of %s, %d committed: one for each task. A denial does not count as a failure.",
        count(result.attempts(), "attempt"),
        job.count(TASK_SUCCEEDED));
    return """
        Twins know nothing of each other, and two commits of one task at once could delete each \
        other's files. So one process decides: the driver lets one attempt per task commit.""";
  }
}
