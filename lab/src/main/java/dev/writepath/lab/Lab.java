package dev.writepath.lab;

import dev.writepath.driver.session.Environment;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.lab.process.Rig;
import dev.writepath.lab.scenario.Scenario;
import dev.writepath.lab.scenario.Scenarios;
import dev.writepath.lab.scenario.Trial;
import dev.writepath.lab.sweep.Sweep;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletionService;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorCompletionService;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;

/**
 * Puts commit protocols on trial, in a fresh folder that it removes when it is closed.
 *
 * <pre>{@code
 * try (Lab lab = Lab.in(tempDir)) {
 *   assertThat(lab.run(Subject.of(MyCommitter.class)))
 *       .noneMatch(result -> result.verdict() == Verdict.UNSAFE);
 * }
 * }</pre>
 *
 * <p>No process outlives the call that started it. To stop a call early, interrupt its thread. Each
 * throws a {@link WriteException} if a subject cannot be tried at all.
 */
public final class Lab implements AutoCloseable {
  private final Path folder;
  private final AtomicInteger runs = new AtomicInteger();
  private boolean keep;

  private Lab(Path folder) {
    this.folder = folder;
  }

  /** A lab that works in a new sub-folder of {@code dir}, and touches nothing else. */
  public static Lab in(Path dir) {
    try {
      if (!Files.isDirectory(dir)) {
        Files.createDirectories(dir);
      }
      return new Lab(Files.createTempDirectory(dir.toAbsolutePath(), "writepath-chaos-"));
    } catch (IOException e) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT,
          "Cannot create a folder in %s: %s. Name a writable folder with --dir.".formatted(dir, e),
          e);
    }
  }

  /** The ids of the named scenarios. */
  public static List<String> scenarios() {
    return Scenarios.ids();
  }

  public Path folder() {
    return folder;
  }

  /** Has {@link #close} leave the folder, with each scenario's output as recovery left it. */
  public void keep() {
    keep = true;
  }

  /** Runs the scenarios of these ids on real processes, or all of them if no id is given. */
  public List<Result> run(Subject subject, String... ids) {
    return run(List.of(subject), ids.length == 0 ? scenarios() : List.of(ids), result -> {});
  }

  /**
   * Runs each scenario under each subject, as many subjects at once as there are cores.
   *
   * @param each hears of results as they come, one at a time
   * @return the results by subject, and then by scenario, in the orders given
   */
  public List<Result> run(List<Subject> subjects, List<String> ids, Consumer<Result> each) {
    List<Scenario> scenarios = ids.stream().distinct().map(Scenarios::named).toList();
    Object turn = new Object();
    Consumer<Result> inTurn =
        result -> {
          synchronized (turn) {
            each.accept(result);
          }
        };
    List<Callable<List<Result>>> columns = new ArrayList<>();
    for (Subject subject : subjects) {
      Path place = newPlace(subject);
      columns.add(() -> runAll(subject, scenarios, place, inTurn));
    }
    return sideBySide(columns);
  }

  /**
   * Crashes and fails each store call in turn, within this JVM. Tries the points whose ids pass.
   */
  public List<Result> sweep(Subject subject, Predicate<String> ids, Consumer<Result> each) {
    return Sweep.run(subject, forHadoop(newPlace(subject)), ids, each);
  }

  /** Runs the random schedule of faults that each seed gives, within this JVM. */
  public List<Result> seeds(Subject subject, List<Long> seeds, Consumer<Result> each) {
    return Sweep.seeds(subject, forHadoop(newPlace(subject)), seeds, each);
  }

  @Override
  public void close() {
    if (!keep) {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  private Path newPlace(Subject subject) {
    String name = subject.protocol().replaceAll(".*[.$]", "").replaceAll("\\W", "-");
    return folder.resolve(runs.incrementAndGet() + "-" + name);
  }

  private static List<Result> runAll(
      Subject subject, List<Scenario> scenarios, Path place, Consumer<Result> each)
      throws IOException, InterruptedException {
    Settings settings = subject.settings();
    List<Result> results = new ArrayList<>();
    try (Environment environment = new Environment(settings);
        Rig rig = new Rig(settings, place)) {
      Configuration conf = environment.hadoopConf(settings);
      for (Scenario scenario : scenarios) {
        Path cell = place.resolve(scenario.id().replace('/', '-'));
        Result result =
            Trial.run(scenario, subject, rig, Target.of(subject, forHadoop(cell), conf));
        results.add(result);
        each.accept(result);
      }
    }
    return results;
  }

  /** The first failure stops the rest. However this ends, every column has cleaned up. */
  private static List<Result> sideBySide(List<Callable<List<Result>>> columns) {
    ExecutorService threads =
        Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors());
    try {
      CompletionService<List<Result>> finished = new ExecutorCompletionService<>(threads);
      var futures = columns.stream().map(finished::submit).toList();
      for (int i = 0; i < futures.size(); i++) {
        finished.take().get();
      }
      List<Result> results = new ArrayList<>();
      for (var future : futures) {
        results.addAll(future.get());
      }
      return results;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new WriteException(Condition.INTERRUPTED, "The lab was interrupted.", e);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof WriteException known
          ? known
          : new WriteException(
              Condition.INTERNAL_ERROR,
              "The lab failed: %s.".formatted(e.getCause()),
              e.getCause());
    } finally {
      stop(threads);
    }
  }

  private static void stop(ExecutorService threads) {
    threads.shutdownNow();
    boolean interrupted = false;
    while (!threads.isTerminated()) {
      try {
        threads.awaitTermination(1, TimeUnit.DAYS);
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private static org.apache.hadoop.fs.Path forHadoop(Path local) {
    return new org.apache.hadoop.fs.Path("file", null, local.toString());
  }
}
