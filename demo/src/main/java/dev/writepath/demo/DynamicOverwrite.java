package dev.writepath.demo;

import static dev.writepath.demo.Breakpoints.TASKS_DONE;
import static dev.writepath.demo.LessonRun.expect;
import static dev.writepath.demo.Words.list;
import static dev.writepath.demo.Words.name;
import static dev.writepath.demo.Words.without;
import static dev.writepath.event.Step.COMMIT_JOB;
import static dev.writepath.event.Step.DELETE_WITH_JOB;
import static dev.writepath.event.Step.RENAME;
import static dev.writepath.lab.process.Trigger.before;

import dev.writepath.event.Call;
import dev.writepath.job.SaveMode;
import dev.writepath.lab.process.Point;
import java.io.IOException;
import java.util.List;

/** A dynamic overwrite that succeeds, and one whose rename fails. */
final class DynamicOverwrite {
  static final Lesson LESSON =
      new Lesson(
          "dynamic",
          "Dynamic overwrite: replacing some partitions",
          """
          A partitioned output has a folder for each value of a column, here the day. A plain \
          overwrite would delete them all. With partitionOverwriteMode=dynamic, only those that the \
          job writes to are replaced. But which those are is not known until the tasks have run.""",
          DynamicOverwrite::play);

  private static final String STAGING = ".spark-staging-";

  private DynamicOverwrite() {}

  private static String play(LessonContext context) throws IOException, InterruptedException {
    LessonRun good = context.comparedRun("ok", "When all goes well", "v1");
    Job job = writeTasks(good);
    FolderState staged = good.snapshot();
    List<String> fresh = staged.rowsIn(STAGING);
    expect(!fresh.isEmpty() && job.count(DELETE_WITH_JOB) == 0, "staged rows, and no delete");
    good.explain(
        "commitTask: the new rows wait in a staging folder",
        """
        This time nothing was deleted at the start. The task wrote %s under the hidden \
        .spark-staging folder, and its TaskCommitMessage tells the driver which partitions it wrote to.""",
        list(fresh));

    String partition = deleteOldPartition(job);
    List<String> old = without(staged.seen(), good.snapshot().seen());
    expect(!old.isEmpty(), "the old partition to be deleted before the rename");
    good.explain(
        "commitJob: the old partition is deleted",
        """
        The driver replaces each such partition in two calls: delete the old folder, and rename the \
        new one to its name. We have stopped it between the two. The folder %s held %s, and \
        now does not exist.""",
        partition,
        list(old));

    job.commits();
    FolderState end = good.snapshot();
    expect(end.rowsIn(partition).equals(fresh), "the new rows in " + partition);
    good.explain(
        "commitJob ends: the new partition takes its place",
        "Now %s has %s. The job had no rows for the other partition, so it left %s alone.",
        partition,
        list(fresh),
        list(without(end.seen(), fresh)));

    LessonRun bad = context.comparedRun("fails", "When the rename fails", "v1");
    job = writeTasks(bad);
    deleteOldPartition(job);
    bad.wentWrong();
    bad.fail(job, job.driver());
    expect(
        bad.snapshot().rowsIn("").equals(without(staged.seen(), old)), "the partition to be lost");
    bad.explain(
        "abortJob: the partition is lost",
        """
        The same job again, but the store fails that rename. The driver has deleted the old rows \
        (%s), and abortJob now deletes the staging folder with the new ones (%s).""",
        list(old),
        list(fresh));
    return """
        Dynamic overwrite deletes late, so a failed task costs nothing. But between each delete and \
        its rename the partition does not exist, and a failure there loses it: here, %s."""
        .formatted(partition);
  }

  private static Job writeTasks(LessonRun run) throws IOException, InterruptedException {
    run.put("day=mon/old.csv", List.of("uma"));
    run.put("day=tue/old.csv", List.of("zoe"));
    Job job =
        run.write(
            run.input("in", "ada,tue bob,tue")
                .schema("name STRING, day STRING")
                .partitionBy("day")
                // Spark does not look at the old files, whose one word could pass for a header.
                .conf("writepath.output.checkDestination", "false")
                .mode(SaveMode.OVERWRITE)
                .option("partitionOverwriteMode", "dynamic"));
    job.driver().resumeUntil(TASKS_DONE);
    job.complete("0.0");
    job.driver().held();
    return job;
  }

  /** Runs the driver up to the rename of a partition, whose name it returns. */
  private static String deleteOldPartition(Job job) throws InterruptedException {
    Point rename = job.driver().runTo(before(Point::publishes, COMMIT_JOB));
    expect(rename.is(RENAME), "the rename of a partition");
    return name(rename.call().argument(Call.TARGET));
  }
}
