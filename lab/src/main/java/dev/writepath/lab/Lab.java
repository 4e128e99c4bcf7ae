package dev.writepath.lab;

import com.google.common.util.concurrent.Futures;
import com.google.common.util.concurrent.ListeningExecutorService;
import com.google.common.util.concurrent.MoreExecutors;
import com.google.common.util.concurrent.Uninterruptibles;
import dev.writepath.environment.Environment;
import dev.writepath.environment.UserJars;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.lab.process.LabCluster;
import dev.writepath.lab.scenario.Scenario;
import dev.writepath.lab.scenario.Scenarios;
import dev.writepath.lab.scenario.Trial;
import dev.writepath.lab.sweep.Sweep;
import dev.writepath.lab.verdict.Result;
import dev.writepath.lab.verdict.Subject;
import dev.writepath.lab.verdict.Target;
import dev.writepath.lab.verdict.TrialFolders;
import dev.writepath.lab.verdict.TrialWrite.Mode;
import dev.writepath.lab.verdict.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;

/**
 * Tests commit protocols under faults, in a fresh folder that it removes when it is closed.
 *
 * <pre>{@code
 * try (Lab lab = Lab.in(tempDir)) {
 *   assertThat(lab.run(Subject.of(MyCommitter.class)))
 *       .noneMatch(result -> result.verdict() == Verdict.UNSAFE);
 * }
 * }</pre>
 *
 * <p>No process outlives the call that started it. To stop a call early, interrupt its thread. Each
 * throws a {@link WriteException} if a subject cannot be tried at all, or cannot commit with no
 * fault.
 */
public final class Lab implements AutoCloseable {
  private static final int CORES = Runtime.getRuntime().availableProcessors();

  /** Each share of the scenarios costs the start of one more executor. */
  private static final int SMALLEST_SHARE = 4;

  /** How many runs of a sweep, or of a list of seeds, a page can hold and still open quickly. */
  private static final int MOST_RECORDS = 300;

  private final Workspace workspace;
  private final Map<String, String> conf;
  private final AtomicInteger runs = new AtomicInteger();
  private volatile int mostRecords;

  private Lab(Workspace workspace, Map<String, String> conf) {
    this.workspace = workspace;
    this.conf = Map.copyOf(conf);
  }

  /** A lab that works in a new sub-folder of {@code dir}, and touches nothing else. */
  public static Lab in(Path dir) {
    return in(dir.toAbsolutePath().toString(), Map.of());
  }

  /**
   * A lab in any store.
   *
   * @param dir a local path, or a URL such as {@code s3a://bucket/folder}
   * @param conf what {@code --conf} would set, for the store and as each subject's defaults
   */
  public static Lab in(String dir, Map<String, String> conf) {
    return in(dir, conf, List.of());
  }

  /** A lab in a store whose file system is in {@code jars}. Its subjects need them as well. */
  public static Lab in(String dir, Map<String, String> conf, List<Path> jars) {
    return new Lab(Workspace.in(dir, UserJars.add(Settings.of(conf), jars)), conf);
  }

  /** The ids of the named scenarios. */
  public static List<String> scenarios() {
    return Scenarios.ids();
  }

  /** What happens in the scenario of this id, in a sentence. */
  public static String describe(String scenario) {
    return Scenarios.named(scenario).description();
  }

  /** The presets that can write to this lab's store. */
  public List<String> protocols() {
    return workspace.protocols();
  }

  /**
   * The lab's local folder. If the outputs are in another store, it has only the inputs and the
   * catalogs.
   */
  public Path folder() {
    return workspace.root().localScratch();
  }

  /** The path or URL of the folder that has the outputs. */
  public String location() {
    return Locations.show(workspace.root().folder());
  }

  /** Has {@link #close} leave the folder, with each scenario's output as recovery left it. */
  public void keep() {
    workspace.keep();
  }

  /**
   * Has each later {@link #sweep} and {@link #seeds} give evidence with up to 300 unsafe results,
   * so that a report can show their runs. A named scenario always has it.
   */
  public void recordUnsafe() {
    mostRecords = MOST_RECORDS;
  }

  /** Runs the scenarios of these ids on real processes, or all of them if no id is given. */
  public List<Result> run(Subject subject, String... ids) {
    return run(List.of(subject), ids.length == 0 ? scenarios() : List.of(ids), result -> {});
  }

  /**
   * Runs each scenario under each subject, as many at once as there are cores.
   *
   * @param each gets each result as it comes, one at a time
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
    List<Callable<List<Result>>> shares = new ArrayList<>();
    for (Subject subject : subjects) {
      TrialFolders folders = newFolders(subject);
      for (List<Scenario> share : shareOut(scenarios, subjects.size())) {
        shares.add(() -> runAll(subject.withDefaults(conf), share, folders, inTurn));
      }
    }
    return runInParallel(shares);
  }

  /**
   * Crashes and fails each store call in turn, within this JVM. Tries the points whose ids pass.
   */
  public List<Result> sweep(Subject subject, Predicate<String> ids, Consumer<Result> each) {
    try (Sweep sweep = new Sweep(subject.withDefaults(conf), workspace, mostRecords)) {
      return sweep.points(ids, each);
    }
  }

  /** Runs the random schedule of faults that each seed gives, within this JVM. */
  public List<Result> seeds(Subject subject, List<Long> seeds, Consumer<Result> each) {
    try (Sweep sweep = new Sweep(subject.withDefaults(conf), workspace, mostRecords)) {
      return sweep.seeds(seeds, each);
    }
  }

  @Override
  public void close() {
    workspace.close();
  }

  private TrialFolders newFolders(Subject subject) {
    String name = subject.protocol().replaceAll(".*[.$]", "").replaceAll("\\W", "-");
    return workspace.root().child(runs.incrementAndGet() + "-" + name);
  }

  /** Cuts a subject's scenarios into a share for each core that no other subject needs. */
  private static List<List<Scenario>> shareOut(List<Scenario> all, int subjects) {
    int count = Math.max(1, Math.min(CORES / subjects, all.size() / SMALLEST_SHARE));
    return IntStream.range(0, count)
        .mapToObj(i -> all.subList(i * all.size() / count, (i + 1) * all.size() / count))
        .toList();
  }

  private List<Result> runAll(
      Subject subject, List<Scenario> scenarios, TrialFolders folders, Consumer<Result> each)
      throws IOException, InterruptedException {
    Settings settings = workspace.confine(subject).settings();
    List<Result> results = new ArrayList<>();
    try (Environment environment = new Environment(settings);
        LabCluster cluster = new LabCluster(settings, folders.localScratch())) {
      Configuration hadoop = environment.hadoopConf(settings);
      Set<Mode> controlled = EnumSet.noneOf(Mode.class);
      for (Scenario scenario : scenarios) {
        String name = scenario.id().replace('/', '-');
        // Every protocol can append, so only a failed append shows that one is broken.
        for (Mode mode : List.of(Mode.APPEND, scenario.mode())) {
          if (controlled.add(mode) && !(scenario.isControl() && scenario.mode() == mode)) {
            TrialFolders own = folders.child("controls").child(name + "-" + controlled.size());
            Trial.run(
                Scenarios.control(mode), subject, cluster, Target.of(subject, own, hadoop), hadoop);
          }
        }
        Target target = Target.of(subject, folders.child(name), hadoop);
        Result result =
            Trial.run(scenario, subject, cluster, target, hadoop)
                .withReplay(workspace.replay(subject, "--scenario", scenario.id()));
        results.add(result);
        each.accept(result);
      }
    }
    return results;
  }

  /** The first failure stops the rest. Every share has cleaned up when this returns or throws. */
  private static List<Result> runInParallel(List<Callable<List<Result>>> shares) {
    ListeningExecutorService threads =
        MoreExecutors.listeningDecorator(Executors.newFixedThreadPool(CORES));
    try {
      return Futures.allAsList(shares.stream().map(threads::submit).toList()).get().stream()
          .flatMap(List::stream)
          .toList();
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw Condition.INTERRUPTED.error(e, "The lab was interrupted.");
    } catch (ExecutionException e) {
      throw e.getCause() instanceof WriteException known
          ? known
          : Condition.INTERNAL_ERROR.error(e.getCause(), "The lab failed: %s.", e.getCause());
    } finally {
      threads.shutdownNow();
      Uninterruptibles.awaitTerminationUninterruptibly(threads);
    }
  }
}
