package dev.writepath.demo;

import static dev.writepath.demo.Breakpoints.FILES_WRITTEN;
import static dev.writepath.demo.Breakpoints.JOB_SET_UP;
import static dev.writepath.demo.Breakpoints.TASKS_DONE;
import static dev.writepath.demo.LessonRun.expect;
import static dev.writepath.event.Step.COMMIT_JOB;
import static dev.writepath.event.Step.ON_TASK_COMMIT;
import static dev.writepath.lab.process.Trigger.after;
import static dev.writepath.text.Amounts.count;

import dev.writepath.job.WriteResult;
import dev.writepath.lab.process.Point;
import java.io.IOException;

/** A write in which nothing goes wrong, stopped at each step of the protocol. */
final class PlainWrite {
  static final Lesson LESSON =
      new Lesson(
          "write",
          "A plain write, and what _temporary is for",
          """
          Spark cuts a job into tasks, and each task writes a file of its own. Tasks run in \
          processes called executors, and one more process, the driver, directs them. Any of these \
          can die at any moment, and all the while someone may be reading the folder. The steps \
          that still turn many files into one result are the commit protocol.""",
          PlainWrite::play);

  private PlainWrite() {}

  private static String play(LessonContext context) throws IOException, InterruptedException {
    LessonRun run = context.newRun("v1");
    Job job = run.write(run.input("in", "ada bob", "eve max"));
    job.driver().runTo(JOB_SET_UP);
    expect(run.snapshot().has("_temporary/0/"), "setupJob to create _temporary/0");
    run.explain(
        "setupJob: the driver makes a hiding place",
        """
        Before any task runs, the driver creates _temporary/0 in the output folder. Readers skip \
        every name that begins with _ or a dot, so what is in there does not exist for them.""");

    job.driver().resumeUntil(TASKS_DONE);
    SteppedActor first = job.attempt("0.0");
    SteppedActor second = job.attempt("1.0");
    first.runTo(FILES_WRITTEN);
    second.runTo(FILES_WRITTEN);
    FolderState written = run.snapshot();
    expect(
        written.filesIn("/attempt_").size() == 2 && written.read().isEmpty(), "two hidden files");
    run.explain(
        "setupTask, newTaskTempFile: each attempt writes in private",
        """
        One try at a task is an attempt: 1.0 is the first try at task 1. Attempt %s runs on \
        executor %s, and %s on executor %s. Each asked the protocol where to write, and was given a \
        folder of its own. So %s are on the disk, but nothing says yet that they are complete.""",
        first,
        first.executor(),
        second,
        second.executor(),
        count(written.rowsIn("/attempt_").size(), "row"));

    job.complete("0.0");
    job.complete("1.0");
    job.driver().held();
    expect(run.snapshot().filesIn("/task_").size() == 2, "a folder for each committed task");
    run.explain(
        "commitTask, onTaskCommit: each task says that it is done",
        """
        An attempt that has finished asks the driver for permission, and renames its attempt_ folder \
        to a task_ folder. On a disk or on HDFS a rename happens whole or not at all, so a task_ folder \
        is always complete. Then the attempt sends the driver a TaskCommitMessage. The driver has %s now, one for each \
        task.""",
        count(job.count(ON_TASK_COMMIT), "message"));

    job.driver().runTo(after(Point::publishes, COMMIT_JOB));
    FolderState halfway = run.snapshot();
    expect(!halfway.read().isEmpty() && !halfway.unread().isEmpty(), "half a job commit");
    run.explain(
        "commitJob: the driver moves the files into view, one by one",
        """
        We have stopped it with %s moved and %d to go. This is the weak moment: no call moves \
        many files at once. If the driver died now, readers would be left with %d of the %d rows.""",
        count(halfway.read().size(), "file"),
        halfway.unread().size(),
        halfway.seen().size(),
        halfway.rowsIn("").size());

    WriteResult result = job.commits();
    FolderState end = run.snapshot();
    expect(end.has("_SUCCESS") && !end.has("_temporary"), "_SUCCESS in place of _temporary");
    run.explain(
        "commitJob ends: _SUCCESS",
        """
        The driver moves the rest, deletes _temporary, and leaves the empty file _SUCCESS as a sign \
        that it got to the end. The job reports %s in %s.""",
        count(result.written().rows(), "row"),
        count(result.written().files(), "file"));
    return """
        Write where nobody looks, and rename when you are sure. Each task commits once, and then \
        the job commits once. Until commitJob, a reader sees nothing of the write.""";
  }
}
