package dev.writepath.commit.hadoop;

import dev.writepath.job.Condition;
import dev.writepath.store.S3Stores;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.NamedCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.committer.manifest.ManifestCommitterFactory;
import org.jspecify.annotations.Nullable;

/**
 * The Hadoop committer that a job's configuration selects, told without constructing it, and what
 * is known of it on each kind of store.
 *
 * @param name the preset's name if there is one for this committer, and otherwise a class name
 */
public record CommitterChoice(Kind kind, String name) {
  /** The ways in which Hadoop's committers make files visible. */
  public enum Kind {
    ALGORITHM_1,
    ALGORITHM_2,
    MANIFEST,
    S3A,
    OTHER
  }

  private static final Set<String> CLASSIC =
      Set.of(
          FileOutputCommitter.class.getName(),
          "org.apache.hadoop.mapred.FileOutputCommitter",
          "org.apache.parquet.hadoop.ParquetOutputCommitter");

  /** What Hadoop's {@link PathOutputCommitterFactory} makes for {@code output}. */
  public static CommitterChoice ofFactory(Configuration conf, Path output) {
    Optional<String> s3a = S3aCommitters.chosen(conf, output);
    if (s3a.isPresent()) {
      return new CommitterChoice(Kind.S3A, s3a.get());
    }
    String factory = factory(conf, output);
    if (factory.equals(NamedCommitterFactory.class.getName())) {
      return ofClass(conf.getTrimmed(PathOutputCommitterFactory.NAMED_COMMITTER_CLASS, ""), conf);
    }
    // Azure has a subclass of its own.
    if (factory.endsWith(ManifestCommitterFactory.class.getSimpleName())) {
      return new CommitterChoice(Kind.MANIFEST, "manifest");
    }
    return List.of("", S3aCommitters.FACTORY, FileOutputCommitterFactory.class.getName())
            .contains(factory)
        ? classic(conf)
        : new CommitterChoice(Kind.OTHER, factory);
  }

  public static CommitterChoice ofClass(String className, Configuration conf) {
    return CLASSIC.contains(className) ? classic(conf) : new CommitterChoice(Kind.OTHER, className);
  }

  /** The class of the factory for {@code output}. Empty for Hadoop's default. */
  static String factory(Configuration conf, Path output) {
    String named = conf.getTrimmed(PathOutputCommitterFactory.COMMITTER_FACTORY_CLASS, "");
    return named.isEmpty() ? conf.getTrimmed(factoryKeyOfScheme(output), "") : named;
  }

  /** The key that names a factory for the store of {@code output} alone. */
  public static String factoryKeyOfScheme(Path output) {
    return PathOutputCommitterFactory.COMMITTER_FACTORY_SCHEME + "." + output.toUri().getScheme();
  }

  /** Refuses a job that the committer itself would refuse only once the job has begun. */
  void check(Configuration conf, Path output, boolean dynamic, List<Path> locations) {
    if (kind == Kind.S3A) {
      S3aCommitters.check(name, conf, output, dynamic, locations);
    } else if (kind == Kind.MANIFEST && S3Stores.holds(output)) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "Hadoop's manifest committer does not work on S3, where a rename is a copy. Use --protocol magic.");
    }
  }

  /** The warning that is due on the store of {@code output}, if one is. */
  Optional<String> hazard(Path output) {
    return Optional.ofNullable(S3Stores.holds(output) ? hazardOnS3() : hazardElsewhere(output))
        .map(text -> "The protocol %s is unsafe %s".formatted(name, text));
  }

  private @Nullable String hazardOnS3() {
    return switch (kind) {
      case ALGORITHM_1 ->
          "on S3: a rename is a copy there, so a task that fails while it commits can leave lost or doubled rows. Use --protocol magic, or journal to keep existing rows safe.";
      case ALGORITHM_2 ->
          "on S3: each task copies its files into the output, and they stay if the job fails. Use --protocol magic, or journal to keep existing rows safe.";
      case MANIFEST ->
          "on S3: its job commit copies every file, and a failure leaves some of them. Use --protocol magic.";
      case S3A, OTHER -> null;
    };
  }

  private @Nullable String hazardElsewhere(Path output) {
    if (kind == Kind.ALGORITHM_1 && "gs".equals(output.toUri().getScheme())) {
      return "on Google Cloud Storage, which renames a folder file by file. Use --protocol manifest.";
    }
    return kind == Kind.ALGORITHM_2
        ? "on every store: a task's files appear as it commits, and stay if the job fails. Use --protocol journal."
        : null;
  }

  /** {@link FileOutputCommitter}, under the algorithm that is set. */
  public static CommitterChoice classic(Configuration conf) {
    String algorithm =
        conf.getTrimmed(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION, "2");
    return switch (algorithm) {
      case "1" -> new CommitterChoice(Kind.ALGORITHM_1, "v1");
      case "2" -> new CommitterChoice(Kind.ALGORITHM_2, "v2");
      default ->
          throw Condition.INVALID_CONF_VALUE.error(
              "There is no commit algorithm '%s'. Use 1 or 2.", algorithm);
    };
  }
}
