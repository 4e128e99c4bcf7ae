package dev.writepath.demo;

import static dev.writepath.demo.Breakpoints.ABOUT_TO_WRITE;
import static dev.writepath.demo.LessonRun.expect;
import static dev.writepath.demo.Words.list;
import static dev.writepath.demo.Words.rows;
import static dev.writepath.text.Amounts.count;

import java.io.IOException;
import java.util.List;

/** One failing job, under each of {@code FileOutputCommitter}'s algorithms. */
final class Algorithms {
  static final Lesson LESSON =
      new Lesson(
          "v1-v2",
          "Algorithm 1 against algorithm 2",
          """
          So far the driver has moved every file itself, which takes long when there are thousands. \
          That is Hadoop's algorithm 1, and Spark's default. Algorithm 2 saves the time by letting \
          each task move its own files. To see the price, we run one failing job under both.""",
          Algorithms::play);

  private Algorithms() {}

  private static String play(LessonContext context) throws IOException, InterruptedException {
    LessonRun one = context.comparedRun("v1", "Algorithm 1", "v1");
    Job job = commitOneTask(one);
    expect(one.snapshot().read().isEmpty(), "algorithm 1 to hide a committed task");
    one.explain(
        "commitTask: the task's files stay hidden",
        "Task 0 has committed. Its rows, %s, wait in _temporary for the job's commit.",
        list(one.snapshot().rowsIn("/task_")));
    failSecondTask(one, job);
    expect(one.snapshot().data().isEmpty(), "abortJob to leave no data");
    one.explain(
        "abortJob: nothing is left",
        """
        We make task 1 fail, and allow no retry, so the job fails. The driver runs abortJob, which \
        deletes _temporary, and with it all that the job wrote.""");

    LessonRun two = context.comparedRun("v2", "Algorithm 2", "v2");
    job = commitOneTask(two);
    List<String> early = two.snapshot().seen();
    expect(!early.isEmpty(), "algorithm 2 to publish a committed task");
    two.explain(
        "commitTask: the task's files go straight into view",
        "The same step moves task 0's file to the output folder. Readers see %s while the job runs.",
        list(early));
    failSecondTask(two, job);
    expect(two.snapshot().seen().equals(early), "the failed job's rows to stay");
    two.wentWrong();
    two.explain(
        "abortJob: too late",
        """
        Task 1 fails in the same way, and abortJob deletes _temporary again. But %s are no longer \
        in there. Append the same input again, and you have them twice.""",
        list(early));
    return """
        Both jobs failed. Algorithm 1 left %s, and algorithm 2 left %s that look like any others. \
        Algorithm 2 is quicker because it gives up the job's commit: a failed job leaves part of \
        its output."""
        .formatted(rows(one.snapshot().seen()), count(two.snapshot().seen().size(), "row"));
  }

  /** Fails task 1 as it creates its file, and waits until the driver has aborted the job. */
  static void failSecondTask(LessonRun run, Job job) throws InterruptedException {
    SteppedActor second = job.attempt("1.0");
    second.runTo(ABOUT_TO_WRITE);
    run.fail(job, second);
  }

  private static Job commitOneTask(LessonRun run) throws IOException, InterruptedException {
    Job job = run.write(run.input("in", "ada bob", "eve max").conf("spark.task.maxFailures", "1"));
    job.driver().release();
    job.complete("0.0");
    return job;
  }
}
