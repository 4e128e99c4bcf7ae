package dev.writepath.driver.cluster.dispatch;

/** Stands for an exception on an executor, and prints as that exception printed there. */
final class RemoteStackTrace extends Exception {
  private static final long serialVersionUID = 1L;

  RemoteStackTrace(String printed) {
    super(printed.stripTrailing(), null, false, false);
  }
}
