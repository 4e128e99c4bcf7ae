package dev.writepath.journal;

import dev.writepath.journal.SimulatedJob.Mode;
import dev.writepath.journal.SimulatedJob.Outcome;
import dev.writepath.store.Durability;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.ExactFiles.Entry;
import dev.writepath.store.IoCallable;
import dev.writepath.store.Parallel;
import dev.writepath.store.StoreCall;
import dev.writepath.store.StoreCall.Kind;
import dev.writepath.store.StoreCalls;
import dev.writepath.store.StoreObserver;
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** Three jobs and a recovery on one real folder, with faults, in the schedule of a seed. */
final class JournalSimulation {
  static final String NOT_SERIAL = "no order of the jobs explains";
  private static final List<String> PARTITIONS = List.of("p=0", "p=1", "p=2");
  private static final Set<String> OLD = Set.of("p=0/old", "p=9/old");

  /** A step of the protocol that the store quietly undoes, to see that the checks notice. */
  enum Shortcut {
    NONE,
    NOT_ABORTING_OTHERS,
    LISTING_AT_THE_START,
    CLEARING_AN_ABORT
  }

  private final Random random;
  private final Turns turns;
  private final Shortcut shortcut;
  private final FileSystem fs;
  private final java.nio.file.Path folder;
  private final Path output;
  private final JournalSettings settings;
  private final boolean discards;
  private final List<SimulatedJob> jobs = new ArrayList<>();
  private final List<String> violations = new ArrayList<>();

  JournalSimulation(long seed, Shortcut shortcut, FileSystem fs, java.nio.file.Path folder) {
    this.random = new Random(new java.util.SplittableRandom(seed).nextLong());
    this.turns = new Turns(random);
    this.shortcut = shortcut;
    this.fs = fs;
    this.folder = folder;
    this.output = new Path(folder.toUri());
    this.settings = new JournalSettings(Duration.ofMillis(random.nextBoolean() ? 0 : 30), 1, turns);
    this.discards = random.nextInt(4) == 0;
  }

  /** Runs the schedule, and says what went wrong. */
  List<String> run() throws IOException, InterruptedException {
    for (String file : OLD) {
      fs.create(new Path(output, file)).close();
    }
    for (String name : List.of("a", "b", "c")) {
      List<String> partitions = PARTITIONS.stream().filter(any -> random.nextInt(3) > 0).toList();
      SimulatedJob job = new SimulatedJob(name, Mode.values()[random.nextInt(3)], partitions);
      jobs.add(job);
      start(process -> write(job, process));
    }
    start(process -> recover(discards));
    turns.runAll();

    recover(true);
    Set<String> result = filesWhere(file -> !file.equals(HiddenNames.SUCCESS));
    if (!SimulatedJob.explain(jobs, OLD, result)) {
      violations.add("%s %s: %s".formatted(NOT_SERIAL, result, jobs));
    }
    return violations;
  }

  List<SimulatedJob> jobs() {
    return jobs;
  }

  private void start(Parallel.Work<Participant> work) {
    Participant process = new Participant();
    turns.add(
        () -> {
          try {
            StoreCalls.observedBy(
                process,
                () -> {
                  work.on(process);
                  return true;
                });
          } catch (Crash expected) {
            // A dead process says nothing.
          } catch (IOException | RuntimeException e) {
            if (!process.hadFault) {
              violations.add("failed for no reason: " + e);
            }
          }
        });
  }

  private void write(SimulatedJob job, Participant process) throws IOException {
    job.began = turns.now();
    process.filesAtStart = filesWhere(file -> true);
    Journal journal = new Journal(fs, output, settings);
    Staging staging = new Staging(fs, output, job.name);
    try {
      journal.commit(stage(job, staging));
      job.outcome = Outcome.COMMITTED;
      job.ended = turns.now();
      if (!mayBeReplaced(job) && !filesWhere(file -> true).containsAll(job.files())) {
        violations.add("committed, and not to be seen: " + job);
      }
    } catch (IOException e) {
      boolean unknown =
          e instanceof JournalException error && error.reason() == JournalException.Reason.UNKNOWN;
      job.outcome = unknown ? Outcome.EITHER : Outcome.FAILED;
      journal.abort(staging);
      if (!discards && !(unknown && mayBeReplaced(job))) {
        throw e;
      }
    }
  }

  private boolean mayBeReplaced(SimulatedJob job) {
    return jobs.stream().anyMatch(other -> !other.equals(job) && other.mode != Mode.APPEND);
  }

  private Change stage(SimulatedJob job, Staging staging) throws IOException {
    staging.create();
    Staging.Attempt attempt = staging.attempt("attempt");
    Set<Path> replaced = new HashSet<>(job.mode == Mode.OVERWRITE ? Set.of(output) : Set.of());
    for (String partition : job.partitions) {
      fs.create(new Path(attempt.stage(Optional.of(partition), job.name))).close();
      if (job.mode == Mode.DYNAMIC) {
        replaced.add(new Path(output, partition));
      }
    }
    Map<Path, Path> files = new LinkedHashMap<>();
    attempt
        .files()
        .forEach((staged, destination) -> files.put(new Path(staged), new Path(destination)));
    return new Change(
        staging,
        files,
        replaced,
        Set.of(),
        job.mode != Mode.DYNAMIC,
        false,
        () -> {},
        new Durability(false, 1));
  }

  private void recover(boolean discardLeftovers) throws IOException {
    Journal journal = new Journal(fs, output, settings);
    journal.recover();
    if (discardLeftovers) {
      journal.discard(
          () ->
              ExactFiles.list(fs, output).stream()
                  .filter(entry -> HiddenNames.isWorkInProgress(entry.name()))
                  .toList());
    }
  }

  private Set<String> filesWhere(Predicate<String> wanted) throws IOException {
    try (Stream<java.nio.file.Path> walk = Files.walk(folder)) {
      return walk.filter(Files::isRegularFile)
          .map(file -> folder.relativize(file).toString())
          .filter(wanted)
          .collect(Collectors.toCollection(TreeSet::new));
    }
  }

  private static final class Crash extends Error {
    private static final long serialVersionUID = 1L;
  }

  /** One process's way to the store, on which it waits its turn and meets its faults. */
  private final class Participant implements StoreObserver {
    private final boolean unlucky = shortcut == Shortcut.NONE && random.nextBoolean();
    private final Set<String> ownDecisions = new HashSet<>();
    private Set<String> filesAtStart = Set.of();
    private boolean hadFault;
    private boolean dead;

    @Override
    public <T> T observe(StoreCall call, IoCallable<T> proceed) throws IOException {
      if (dead) {
        throw new Crash();
      }
      turns.step();
      if (!unlucky || random.nextInt(call.kind() == Kind.PUT_IF_ABSENT ? 3 : 25) > 0) {
        return serve(call, proceed);
      }
      hadFault = true;
      if (random.nextBoolean()) {
        Object unused = serve(call, proceed);
      }
      dead = random.nextInt(3) == 0;
      if (dead) {
        throw new Crash();
      }
      throw new IOException("No reply to " + call);
    }

    @SuppressWarnings("unchecked") // Each kind of call has one type of result.
    private <T> T serve(StoreCall call, IoCallable<T> proceed) throws IOException {
      String name = call.path().getName();
      if (call.kind() == Kind.CREATE) {
        ownDecisions.add(name.replace(".intent", ".decision"));
      }
      boolean aborts = call.kind() == Kind.PUT_IF_ABSENT && !ownDecisions.contains(name);
      if (aborts && shortcut == Shortcut.NOT_ABORTING_OTHERS && !fs.exists(call.path())) {
        Object pretended = true;
        return (T) pretended;
      }
      T result = proceed.call();
      if (aborts && shortcut == Shortcut.CLEARING_AN_ABORT && result.equals(true)) {
        fs.delete(call.path(), false);
      }
      if (call.kind() == Kind.LIST
          && shortcut == Shortcut.LISTING_AT_THE_START
          && name.startsWith("p=")) {
        return (T)
            ((List<Entry>) result)
                .stream()
                    .filter(entry -> filesAtStart.contains(name + "/" + entry.name()))
                    .toList();
      }
      return result;
    }
  }
}
