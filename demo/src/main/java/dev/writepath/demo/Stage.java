package dev.writepath.demo;

import dev.writepath.job.Locations;
import dev.writepath.lab.process.Rig;
import dev.writepath.lab.trace.Watched;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.hadoop.conf.Configuration;

/** Where one lesson's script gets its runs, each with a folder of its own. */
final class Stage {
  /** Says how the readers of an output find its files. */
  @FunctionalInterface
  interface Readers {
    Watched of(org.apache.hadoop.fs.Path output, Configuration conf) throws IOException;
  }

  private final Lesson lesson;
  private final Path parent;
  private final Rig rig;
  private final Configuration conf;
  private final Audience audience;
  private final List<Take> takes = new ArrayList<>();

  Stage(Lesson lesson, Path parent, Rig rig, Configuration conf, Audience audience) {
    this.conf = conf;
    this.lesson = lesson;
    this.parent = parent;
    this.rig = rig;
    this.audience = audience;
  }

  /** The lesson's only run, which writes to a plain folder. */
  Take take(String protocol) throws IOException {
    return take(protocol, "out", Watched::folder);
  }

  /** The lesson's only run, which writes to {@code output} within {@link #home}. */
  Take take(String protocol, String output, Readers readers) throws IOException {
    return add(lesson.id(), lesson.title(), protocol, home(), output, readers);
  }

  /** One of two runs that the lesson compares. */
  Take side(String name, String title, String protocol) throws IOException {
    audience.run(title);
    return add(
        lesson.id() + "/" + name, title, protocol, home().resolve(name), "out", Watched::folder);
  }

  Path home() {
    return parent.resolve(lesson.id());
  }

  List<Take> takes() {
    return takes;
  }

  private Take add(
      String id, String title, String protocol, Path home, String name, Readers readers)
      throws IOException {
    Path output = Files.createDirectories(home).resolve(name);
    Watched watched = readers.of(Locations.qualify(output.toString(), conf), conf);
    Take take =
        new Take(new Take.Setup(id, title, protocol, home, output, watched), rig, conf, audience);
    takes.add(take);
    return take;
  }
}
