package dev.writepath.it.support;

import static org.awaitility.Awaitility.await;

import dev.writepath.event.Call;
import dev.writepath.event.Interceptor;
import dev.writepath.event.Step;
import dev.writepath.job.AttemptId;
import dev.writepath.job.Settings;
import dev.writepath.job.TaskContext;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** Holds the first call of one step of a real run, so that a test can strike at that moment. */
public final class Gate {
  private final Path folder;

  public Gate(Path parent) throws IOException {
    this.folder = Files.createTempDirectory(parent, "gate");
  }

  /** The flags that put this gate before {@code step} of a task, or of the driver for -1. */
  public List<Object> before(Step step, int partition) throws IOException {
    return flags("before " + step + " " + partition);
  }

  /** The same, for the moment when the step has taken effect and its caller has yet to hear. */
  public List<Object> after(Step step, int partition) throws IOException {
    return flags("after " + step + " " + partition);
  }

  private List<Object> flags(String at) throws IOException {
    return List.of(
        "--jars", UserJar.of(folder, Gate.class),
        "--conf", "writepath.interceptors=" + Keeper.class.getName(),
        "--conf", "gate.folder=" + folder,
        "--conf", "gate.at=" + at);
  }

  /** Waits until a process stands at the gate, and returns it. */
  public ProcessHandle awaitArrival() throws IOException {
    Path arrived = folder.resolve("arrived");
    await().atMost(Writepath.PATIENCE).until(() -> Files.exists(arrived));
    return ProcessHandle.of(Long.parseLong(Files.readString(arrived))).orElseThrow();
  }

  public void open() throws IOException {
    Files.createFile(folder.resolve("open"));
  }

  /** The gate's side inside the product's processes. */
  public static final class Keeper implements Interceptor {
    private final Path folder;
    private final String at;

    public Keeper(Settings settings) {
      this.folder = Path.of(settings.find("gate.folder").orElseThrow());
      this.at = settings.find("gate.at").orElseThrow();
    }

    @Override
    public <T> T intercept(Call call, IoCallable<T> proceed) throws IOException {
      AttemptId attempt = call.actor().attempt();
      String here = call.step() + " " + (attempt == null ? -1 : attempt.partition());
      holdIfAt("before " + here);
      T result = proceed.call();
      holdIfAt("after " + here);
      return result;
    }

    private void holdIfAt(String here) throws IOException {
      if (here.equals(at) && !Files.exists(folder.resolve("arrived"))) {
        Path pid = Files.writeString(folder.resolve("pid"), "" + ProcessHandle.current().pid());
        Files.move(pid, folder.resolve("arrived"), StandardCopyOption.ATOMIC_MOVE);
        while (!Files.exists(folder.resolve("open"))) {
          TaskContext task = TaskContext.current().orElse(null);
          if (task != null) {
            task.checkNotKilled();
          }
          LockSupport.parkNanos(10_000_000);
        }
      }
    }
  }
}
