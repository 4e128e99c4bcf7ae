package dev.writepath.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.cli.console.Interruption;
import dev.writepath.demo.Lesson;
import dev.writepath.demo.LessonListener;
import dev.writepath.demo.LessonStep;
import java.io.BufferedReader;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import org.apache.commons.text.WordUtils;
import org.jspecify.annotations.Nullable;

/** Tells lessons as plain text of 80 columns, which reads the same in a terminal and in a file. */
final class Narrator implements LessonListener {
  private static final int WIDTH = 80;
  private static final String INDENT = "   ";

  private final PrintWriter out;
  private final PrintWriter prompts;
  private final Interruption interruption;
  private @Nullable BufferedReader keys;

  private int steps;
  private boolean hasShownTree;

  /** With {@code keys}, it waits after each step for a line from there. */
  Narrator(
      PrintWriter out, PrintWriter prompts, @Nullable InputStream keys, Interruption interruption) {
    this.interruption = interruption;
    this.out = out;
    this.prompts = prompts;
    this.keys = keys == null ? null : new BufferedReader(new InputStreamReader(keys, UTF_8));
  }

  @Override
  public void begin(Lesson lesson) {
    steps = 0;
    String title =
        "Lesson %d of %d: %s".formatted(lesson.number(), Lesson.all().size(), lesson.title());
    out.println(title);
    out.println("=".repeat(title.length()));
    paragraph("", lesson.intro());
  }

  @Override
  public void run(String title) {
    out.println("--- " + title + " ---");
    out.println();
  }

  @Override
  public void step(LessonStep step) throws InterruptedException {
    if (interruption.happened()) {
      throw new InterruptedException();
    }
    out.println(++steps + ". " + step.heading());
    paragraph(INDENT, step.text());
    step.tree().forEach(line -> out.println(INDENT + line));
    out.println();
    if (!hasShownTree) {
      hasShownTree = true;
      paragraph(
          INDENT,
          "(That is the real folder: + has come, - has gone. Beside a file will be its rows. Long ids are cut to .., and .crc checksum files left out.)");
    }
    String calls = String.join(", ", step.storeCalls());
    paragraph(INDENT, (calls.isEmpty() ? "" : "Store calls: " + calls + ". ") + step.readerSees());
    if (keys != null) {
      pause(step, keys);
    }
  }

  @Override
  public void end(Lesson lesson, String moral) {
    paragraph("", "The moral: " + moral);
  }

  private void pause(LessonStep step, BufferedReader from) throws InterruptedException {
    prompts.println(INDENT + "Look for yourself: find " + step.folder());
    prompts.append(INDENT + "Press Enter to go on. ").flush();
    // No interrupt ends a read of standard input, so another thread does the reading.
    FutureTask<Boolean> line = new FutureTask<>(() -> from.readLine() != null);
    Thread reader = new Thread(line, "keys");
    reader.setDaemon(true);
    reader.start();
    try {
      if (!line.get()) {
        keys = null;
      }
    } catch (ExecutionException unreadable) {
      keys = null;
    }
    prompts.println();
  }

  private void paragraph(String indent, String text) {
    WordUtils.wrap(text, WIDTH - indent.length())
        .lines()
        .forEach(line -> out.println(indent + line));
    out.println();
  }
}
