package dev.writepath.demo;

/** Hears lessons as they are played, on the thread that plays them. */
public interface Audience {
  void begin(Lesson lesson);

  /** Announces a run, in a lesson that compares two. */
  void run(String title);

  /** Hears a step. The run stands still until this returns. */
  void scene(Scene scene) throws InterruptedException;

  void end(Lesson lesson, String moral);
}
