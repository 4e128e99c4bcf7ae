package dev.writepath.demo;

import static dev.writepath.demo.Breakpoints.FILES_WRITTEN;
import static dev.writepath.demo.Breakpoints.TASKS_DONE;
import static dev.writepath.demo.LessonRun.expect;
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

  private static String play(LessonContext context) throws IOException, InterruptedException {
    LessonRun run = context.newRun("v1");
    Job job =
        run.write(
            run.input("in", "ada bob", "eve max")
                .conf("spark.speculation", "true")
                .conf("spark.speculation.quantile", "0.5")
                .conf("spark.speculation.multiplier", "0.01"));
    job.driver().resumeUntil(TASKS_DONE);
    SteppedActor slow = job.attempt("1.0");
    slow.runTo(FILES_WRITTEN);
    job.complete("0.0");
    SteppedActor twin = job.attempt("1.1");
    twin.runTo(FILES_WRITTEN);
    expect(job.await(LAUNCH_TASK, "1.1").argument("speculative").equals("true"), "a twin");
    FolderState both = run.snapshot();
    expect(both.filesIn("/attempt_").size() == 2, "a file from each twin");
    run.explain(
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

    expect(run.snapshot().filesIn("/attempt_").size() == 1, "the loser to delete its file");
    run.explain(
        "canCommit: the first to ask wins",
        """
        Before its rename, an attempt asks the driver's OutputCommitCoordinator. Attempt %s asked \
        first, and was granted the commit. Attempt %s asked next, and was denied ("%s"). It ran \
        abortTask, which deleted its folder.""",
        twin,
        slow,
        denial.argument("reason"));

    // Finish the copy first. If it were the only attempt running, it would get a copy of its own.
    job.complete("1.1");
    slow.release();
    expect(job.await(TASK_FAILED, "1.0").argument("counts").equals("false"), "a harmless denial");
    WriteResult result = job.commits();
    expect(
        run.snapshot().seen().equals(both.rowsIn("").stream().distinct().toList()),
        "each row once");
    run.explain(
        "commitTask, commitJob: the winner goes on as usual",
        "Of %s, %d committed: one for each task. A denial does not count as a failure.",
        count(result.attempts(), "attempt"),
        job.count(TASK_SUCCEEDED));
    return """
        Twins know nothing of each other, and two commits of one task at once could delete each \
        other's files. So one process decides: the driver lets one attempt per task commit.""";
  }
}
