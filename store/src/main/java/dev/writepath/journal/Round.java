package dev.writepath.journal;

import dev.writepath.store.AtomicFiles;
import dev.writepath.store.ExactFiles;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Locale;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/**
 * One try at committing: an intent and a decision, under a name that is never used again.
 *
 * <p>A decision counts only while its intent exists. So the intent is created first and removed
 * first, and whoever reads a plan looks for the intent afterwards.
 */
final class Round {
  private final OutputStore output;
  private final String name;

  Round(OutputStore output, String name) {
    this.output = output;
    this.name = name;
  }

  /** A new round of a job that has been trying to commit {@code since} that time. */
  static Round next(OutputStore output, long since) {
    long unique = output.settings.clock().random();
    return new Round(output, String.format(Locale.ROOT, "%013d-%016x", since, unique));
  }

  String name() {
    return name;
  }

  /** Whether this round's job began to commit before that of {@code other}. */
  boolean precedes(Round other) {
    return name.compareTo(other.name) < 0;
  }

  String intent() {
    return file("intent");
  }

  String decision() {
    return file("decision");
  }

  void announce() throws IOException {
    output.fs.create(output.path(intent()), false).close();
  }

  boolean hasIntent() throws IOException {
    return output.exists(intent());
  }

  /** Makes {@code decision} the round's, unless it has one. */
  boolean propose(Decision decision) throws IOException {
    Path file = output.path(decision());
    AtomicFiles.Contents contents = out -> DecisionFormat.write(decision, out);
    // On a store without put-if-absent, only a job that creates the output gets here, with a
    // warning.
    return AtomicFiles.obstacle(output.fs, file.getParent()).isPresent()
        ? AtomicFiles.putUnlessSeen(output.fs, file, contents)
        : AtomicFiles.putIfAbsent(output.fs, file, contents);
  }

  /** Aborts the round unless it is decided, and returns the decision. Empty once it is cleared. */
  Optional<Decision> forceDecision() throws IOException {
    return propose(Decision.ABORT) ? Optional.of(Decision.ABORT) : read();
  }

  Optional<Decision> read() throws IOException {
    try (InputStream in = ExactFiles.open(output.fs, output.path(decision()))) {
      return Optional.of(DecisionFormat.read(in, output.show(decision())));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }

  /** Removes both files. Only for the owner, or once the plan is carried out. */
  void clear() throws IOException {
    output.remove(intent());
    output.remove(decision());
  }

  /** Removes a decision that has outlived its intent, and says whether the round is over. */
  boolean clearIfOver() throws IOException {
    if (hasIntent()) {
      return false;
    }
    output.remove(decision());
    return true;
  }

  private String file(String kind) {
    return ".journal-v" + DecisionFormat.VERSION + "-" + name + "." + kind;
  }
}
