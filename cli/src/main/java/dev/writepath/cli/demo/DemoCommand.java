package dev.writepath.cli.demo;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Interruption;
import dev.writepath.cli.console.Json;
import dev.writepath.cli.console.TextTable;
import dev.writepath.cli.write.JobCommand;
import dev.writepath.demo.Demo;
import dev.writepath.demo.Lesson;
import dev.writepath.demo.LessonStep;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteResult;
import dev.writepath.lab.report.ReportPage;
import dev.writepath.lab.report.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "demo",
    description = "Watch the write protocol run, break and recover, on real processes.",
    footer = {
      "  writepath demo",
      "  writepath demo --list",
      "  writepath demo overwrite --step",
      "  writepath demo all --report lessons.html"
    })
public final class DemoCommand extends JobCommand {
  private static final int DEFAULT_LESSONS = 2;

  @Parameters(
      paramLabel = "LESSON",
      description = "A lesson's name or number, or 'all'. Without one, the first two.")
  List<String> names = new ArrayList<>();

  @Option(names = "--list", order = 1, description = "List the lessons.")
  boolean list;

  @Option(names = "--step", order = 2, description = "Hold the run at each step, until Enter.")
  boolean step;

  @Option(
      names = "--dir",
      order = 4,
      paramLabel = "FOLDER",
      description = "Write the data in a fresh sub-folder of this local one (the temp folder).")
  Path dir = Path.of(System.getProperty("java.io.tmpdir"));

  public DemoCommand(Console console) {
    super(console);
  }

  @Override
  protected int execute() {
    List<Lesson> lessons = lessons();
    if (list) {
      printList();
      return ExitCode.DONE;
    }
    page.check(console, List.of());

    Interruption interruption = new Interruption("The demo");
    console.onInterrupt(interruption::signal);
    Narrator narrator =
        new Narrator(
            json ? console.err() : console.out(),
            console.err(),
            step ? System.in : null,
            interruption);
    Demo demo = interruption.during(() -> Demo.play(lessons, dir, narrator));
    Path html =
        page.file == null
            ? demo.folder().resolve("report.html")
            : Path.of(page.file).toAbsolutePath();
    writePage(demo, html);
    print(fields(demo, html), closing(demo, html, lessons.get(lessons.size() - 1)));
    return ExitCode.DONE;
  }

  /** {@code status} describes a job, so {@code played} says whether the demo itself succeeded. */
  @Override
  public Map<String, Object> fields(WriteResult job) {
    Map<String, Object> fields = Json.object("played", false);
    fields.putAll(super.fields(job));
    return fields;
  }

  private void writePage(Demo demo, Path html) {
    try {
      ReportPage.write(demo.report(commandLine()), html);
    } catch (IOException e) {
      throw Condition.STORE_ERROR.error(
          e,
          "Cannot write the page %s: %s. The data is in %s. Give --report another file.",
          html,
          Failures.describe(e),
          demo.folder());
    }
  }

  private List<Lesson> lessons() {
    if (names.isEmpty()) {
      return Lesson.all().subList(0, DEFAULT_LESSONS);
    }
    return names.stream()
        .flatMap(
            name ->
                (name.equalsIgnoreCase("all") ? Lesson.all() : List.of(Lesson.named(name)))
                    .stream())
        .distinct()
        .toList();
  }

  private void printList() {
    List<List<String>> rows =
        Lesson.all().stream()
            .map(lesson -> List.of(Integer.toString(lesson.number()), lesson.id(), lesson.title()))
            .toList();
    print(
        Json.object("lessons", Lesson.all().stream().map(DemoCommand::lessonFields).toList()),
        TextTable.of(rows)
            + "\n\nPlay one with: writepath demo NAME [--step], or all with: writepath demo all");
  }

  private static String closing(Demo demo, Path html, Lesson last) {
    String next =
        last.next()
            .map(
                lesson ->
                    "Next lesson: writepath demo %s%n             %s"
                        .formatted(lesson.id(), lesson.title()))
            .orElse("Next:        writepath chaos, which tries every protocol under every fault");
    return "The page:    %s%nThe data:    %s%n%s".formatted(html, demo.folder(), next);
  }

  /** The fields of a write describe the first job, which some lessons fail on purpose. */
  private Map<String, Object> fields(Demo demo, Path html) {
    WriteResult first = demo.lessons().get(0).runs().get(0).jobs().get(0);
    WriteResult.Timings job = first.timings();
    Map<String, Object> fields = fields(first);
    fields.put("played", true);
    fields.put(
        "seconds",
        Json.object(
            "startup",
            job.startup(),
            "tasks",
            job.tasks(),
            "commit",
            job.commit(),
            "total",
            console.elapsed()));
    fields.put(
        "executors",
        demo.executors().stream()
            .map(one -> Json.object("id", one.id(), "pid", one.pid()))
            .toList());
    fields.put("report", html.toString());
    fields.put("folder", demo.folder().toString());
    fields.put("lessons", demo.lessons().stream().map(DemoCommand::playedFields).toList());
    return fields;
  }

  private static Map<String, Object> lessonFields(Lesson lesson) {
    return Json.object("id", lesson.id(), "title", lesson.title());
  }

  private static Map<String, Object> playedFields(Demo.Played played) {
    Map<String, Object> fields = lessonFields(played.lesson());
    fields.put("moral", played.moral());
    fields.put("runs", played.runs().stream().map(DemoCommand::runFields).toList());
    return fields;
  }

  private static Map<String, Object> runFields(Demo.Outcome outcome) {
    Run run = outcome.run();
    return Json.object(
        "id", run.id(),
        "protocol", run.protocol(),
        "output", run.root(),
        "jobs", outcome.jobs().stream().map(DemoCommand::status).toList(),
        "steps", outcome.steps().stream().map(DemoCommand::stepFields).toList());
  }

  private static String status(WriteResult job) {
    return job.status().name().toLowerCase(Locale.ROOT);
  }

  private static Map<String, Object> stepFields(LessonStep step) {
    return Json.object("heading", step.heading(), "text", step.text(), "seen", step.seen());
  }
}
