package dev.writepath.driver.cluster.dispatch;

import dev.writepath.driver.cluster.ExecutorHandle;
import dev.writepath.driver.cluster.ExecutorInfo;
import dev.writepath.proto.DriverMessage;
import dev.writepath.proto.OpenJob;
import io.grpc.Status;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The handle and the connection of each executor. Belongs to the event loop. */
final class ExecutorRegistry {
  private static final String GIVEN_UP = "the driver has given this executor up";

  private final Map<String, Entry> entries = new LinkedHashMap<>();
  private final Map<ExecutorConnection, Entry> byConnection = new HashMap<>();

  void add(String id, ExecutorHandle handle) {
    entries.put(id, new Entry(id, handle));
  }

  int size() {
    return entries.size();
  }

  /** Ties a connection to the executor of that id, if one is expected. Says whether it did. */
  boolean connect(ExecutorConnection connection, String id, long pid) {
    Entry entry = entries.get(id);
    if (entry == null || !entry.expected) {
      return false;
    }
    entry.expected = false;
    entry.connection = connection;
    entry.pid = pid;
    byConnection.put(connection, entry);
    return true;
  }

  /** The handle of an executor, if it is one that joined. */
  Optional<JoinedExecutor> joined(String id) {
    Entry entry = entries.get(id);
    return entry != null && entry.handle instanceof JoinedExecutor joined
        ? Optional.of(joined)
        : Optional.empty();
  }

  /** Ends an executor's stream with a reason that it can show. */
  void close(String id, Status status) {
    Entry entry = entries.get(id);
    if (entry != null && entry.connection != null) {
      entry.connection.close(status);
    }
  }

  void closeAll(Status status) {
    entries.keySet().forEach(id -> close(id, status));
  }

  /** The executor at the other end, if it is connected. */
  Optional<ExecutorInfo> at(ExecutorConnection connection) {
    return Optional.ofNullable(byConnection.get(connection))
        .map(entry -> new ExecutorInfo(entry.id, entry.pid));
  }

  /** Sends if the executor is connected. If it is not, the scheduler will hear of that. */
  void send(String id, DriverMessage.Builder message) {
    Entry entry = entries.get(id);
    if (entry != null && entry.connection != null) {
      joined(id).ifPresent(joined -> joined.sent(message));
      entry.connection.send(message);
    }
  }

  /** Sends an executor what a job's tasks share, unless it has that already. */
  void openJob(String id, RunningJob job) {
    Entry entry = entries.get(id);
    if (entry != null && entry.openStages.add(job.stage)) {
      send(
          id,
          DriverMessage.newBuilder()
              .setOpenJob(OpenJob.newBuilder().setStage(job.stage).setJob(job.spec)));
    }
  }

  void closeJob(int stage) {
    for (Entry entry : entries.values()) {
      if (entry.openStages.remove(stage)) {
        send(entry.id, DriverMessage.newBuilder().setCloseJob(stage));
      }
    }
  }

  void kill(String id) {
    Entry entry = entries.get(id);
    if (entry != null) {
      entry.handle.kill();
      disconnect(entry);
    }
  }

  /** Forgets an executor that has exited. */
  void remove(String id) {
    Entry entry = entries.remove(id);
    if (entry != null) {
      disconnect(entry);
    }
  }

  /** Kills every executor. The result completes when all have exited. */
  CompletableFuture<Void> killAll() {
    entries.keySet().forEach(this::kill);
    return CompletableFuture.allOf(
        entries.values().stream()
            .map(entry -> entry.handle.exit())
            .toArray(CompletableFuture<?>[]::new));
  }

  private void disconnect(Entry entry) {
    entry.expected = false;
    if (entry.connection != null) {
      entry.connection.close(GIVEN_UP);
      byConnection.remove(entry.connection);
      entry.connection = null;
    }
  }

  private static final class Entry {
    final String id;
    final ExecutorHandle handle;
    final Set<Integer> openStages = new HashSet<>();
    boolean expected = true;
    @Nullable ExecutorConnection connection;
    long pid;

    Entry(String id, ExecutorHandle handle) {
      this.id = id;
      this.handle = handle;
    }
  }
}
