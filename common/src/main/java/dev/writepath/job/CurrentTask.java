package dev.writepath.job;

/** Holds {@link TaskContext#current}, since an interface cannot have a private field. */
final class CurrentTask {
  static final ThreadLocal<TaskContext> CONTEXT = new ThreadLocal<>();

  private CurrentTask() {}
}
