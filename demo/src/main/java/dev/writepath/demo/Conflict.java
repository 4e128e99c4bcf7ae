package dev.writepath.demo;

import static dev.writepath.demo.LessonRun.expect;
import static dev.writepath.demo.Words.list;
import static dev.writepath.demo.Words.without;
import static dev.writepath.event.Step.COMMIT_TRANSACTION;
import static dev.writepath.lab.process.Trigger.startOf;
import static dev.writepath.text.Amounts.count;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.lab.trace.Watched;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;

/** A transaction rewrites a table while another appends to it. */
final class Conflict {
  static final Lesson LESSON =
      new Lesson(
          "conflict",
          "Two transactions in conflict",
          """
          A table format such as Iceberg takes the log further. Each commit makes a snapshot, a list \
          of all the table's files, and a catalog points to the current one. Readers follow that \
          pointer. What happens when two writers want to move it?""",
          Conflict::play);

  private static final String TABLE = "table:club.members";

  private final LessonRun run;
  private final Settings catalog;

  private Conflict(LessonContext context) throws IOException {
    Files.createDirectories(context.home().resolve("lake"));
    // Set the catalog too, so that the user's settings cannot point the lesson at a real one.
    catalog =
        Settings.NONE
            .with(Settings.WAREHOUSE.key(), context.home().resolve("lake").toString())
            .with(
                Settings.CATALOG.key(),
                "jdbc:sqlite:" + context.home().resolve("lake/catalog.db").toUri());
    run =
        context.newRun(
            "table",
            "lake/club/members",
            (output, conf) -> Watched.tables(List.of(Identifier.parse(TABLE)), catalog, conf));
  }

  private static String play(LessonContext context) throws IOException, InterruptedException {
    return new Conflict(context).race();
  }

  private String race() throws IOException, InterruptedException {
    start(run.input("in-1", "ada", "bob")).commits();
    FolderState created = run.snapshot();
    run.explain(
        "commitTransaction: a table is created",
        "A first write has made a table of %s. The snapshots are kept in metadata/.",
        count(created.read().size(), "small file"));

    Job rewrite = startRewrite();
    rewrite.driver().resumeUntil(startOf(COMMIT_TRANSACTION));
    rewrite.complete("0.0");
    rewrite.driver().held();
    FolderState staged = run.snapshot();
    expect(staged.rowsOf(staged.unread()).equals(created.seen()), "a rewritten copy of the table");
    run.explain(
        "beginTransaction: A rewrites the table",
        """
        Transaction A merges the small files: it has read the table, and written %s to %s that is \
        to replace all others. No snapshot names it yet. A holds no lock, and we stop it just before \
        its commit.""",
        list(created.seen()),
        count(staged.unread().size(), "new file"));

    start(run.input("in-2", "eve").mode(SaveMode.APPEND)).commits();
    FolderState appended = run.snapshot();
    List<String> added = without(appended.seen(), created.seen());
    expect(!added.isEmpty(), "the append to be visible");
    run.explain(
        "commitTransaction: B gets there first",
        """
        Meanwhile transaction B appends %s. To commit, it asks the catalog to move the pointer, if \
        that is still where B found it. It is, so B succeeds.""",
        list(added));

    Condition error = rewrite.fails();
    expect(error == Condition.COMMIT_CONFLICT, "a conflict");
    expect(
        run.snapshot().unread().isEmpty() && run.snapshot().read().equals(appended.read()),
        "A's file to be removed");
    run.explain(
        "commitTransaction: A is refused",
        """
        A finds that the table has changed since it read it. Replacing everything with its file \
        would erase %s, whom it never saw. So it fails with %s, and deletes its file.""",
        list(added),
        error);

    startRewrite().commits();
    FolderState end = run.snapshot();
    expect(end.seen().equals(appended.seen()), "the second rewrite to keep every row");
    run.explain(
        "commitTransaction: A runs again",
        """
        This time A reads B's row too, and commits. The current snapshot names %s. The other %d stay \
        on the disk, for readers of older snapshots.""",
        count(end.read().size(), "file"),
        end.unread().size());
    return """
        Writers do not wait for each other. Each commits by one conditional swap of a pointer, and \
        one that worked from a stale table is told so. A plain folder has no such check, and \
        nothing there would have saved %s."""
        .formatted(list(added));
  }

  private Job startRewrite() throws IOException {
    return start(
        WriteRequest.from(TABLE)
            .mode(SaveMode.OVERWRITE)
            .conf("spark.sql.files.minPartitionNum", "1"));
  }

  private Job start(WriteRequest.Builder request) throws IOException {
    catalog.asMap().forEach(request::conf);
    WriteRequest write = request.to(TABLE);
    return run.start(session -> session.write(write));
  }
}
