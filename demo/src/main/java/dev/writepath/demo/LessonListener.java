package dev.writepath.demo;

/** Is told of each lesson's progress, on the thread that plays it. */
public interface LessonListener {
  void begin(Lesson lesson);

  /** Announces a run, in a lesson that compares two. */
  void run(String title);

  /** The run is held until this returns. */
  void step(LessonStep step) throws InterruptedException;

  void end(Lesson lesson, String moral);
}
