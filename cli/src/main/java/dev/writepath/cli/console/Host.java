package dev.writepath.cli.console;

import dev.writepath.driver.WriteSession;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A standing cluster's driver, as a command sees it that it runs for a client. */
public interface Host {
  /** The client's. */
  Path workingFolder();

  /** The cluster's settings, with what the client's process would have given the command. */
  Settings settings();

  /** How many executors the cluster was started with. */
  int executors();

  /** A session under those settings, on the cluster's executors. */
  WriteSession.Builder newSession();

  /** Has {@code cancel} called if the client is interrupted or dies, or the cluster stops. */
  void onInterrupt(Runnable cancel);

  /**
   * Shows writes on the cluster's page and in its status.
   *
   * @param session is about to be opened for them
   */
  Monitored monitor(
      String commandLine,
      Settings settings,
      List<WriteRequest> writes,
      boolean isStream,
      WriteSession.Builder session);

  /** Writes that are being shown. */
  interface Monitored {
    /**
     * @param error why they did not commit, if they did not
     */
    void ended(WriteResult result, @Nullable String error);
  }
}
