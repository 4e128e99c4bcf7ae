package dev.writepath.demo;

import dev.writepath.job.Locations;
import dev.writepath.lab.process.LabCluster;
import dev.writepath.lab.trace.Watched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/**
 * Gives one lesson's script its runs, each in a folder of its own.
 *
 * @param runs those that it has given so far
 */
record LessonContext(
    Lesson lesson,
    Path parent,
    LabCluster cluster,
    Configuration conf,
    LessonListener listener,
    List<LessonRun> runs) {
  /** Says how the readers of an output find its files. */
  @FunctionalInterface
  interface Readers {
    Watched of(org.apache.hadoop.fs.Path output, Configuration conf) throws IOException;
  }

  /** The lesson's only run, which writes to a plain folder. */
  LessonRun newRun(String protocol) throws IOException {
    return newRun(protocol, "out", Watched::folder);
  }

  /** The lesson's only run, which writes to {@code output} within {@link #home}. */
  LessonRun newRun(String protocol, String output, Readers readers) throws IOException {
    return add(lesson.id(), lesson.title(), protocol, home(), output, readers);
  }

  /** One of two runs that the lesson compares. */
  LessonRun comparedRun(String name, String title, String protocol) throws IOException {
    listener.run(title);
    return add(
        lesson.id() + "/" + name, title, protocol, home().resolve(name), "out", Watched::folder);
  }

  Path home() {
    return parent.resolve(lesson.id());
  }

  private LessonRun add(
      String id, String title, String protocol, Path home, String name, Readers readers)
      throws IOException {
    Path output = Files.createDirectories(home).resolve(name);
    Watched watched = readers.of(Locations.qualify(output.toString(), conf), conf);
    LessonRun run =
        new LessonRun(new LessonRun.Setup(id, title, protocol, home, output, watched), this);
    runs.add(run);
    return run;
  }
}
