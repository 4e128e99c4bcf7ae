package dev.writepath.commit.hadoop;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.store.S3Stores;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.NamedCommitterFactory;
import org.apache.hadoop.mapreduce.lib.output.PathOutputCommitterFactory;

/** Tells from settings alone which S3A committer a job would get, and so loads none of S3A. */
public final class S3aCommitters {
  public static final String NAME = "fs.s3a.committer.name";
  public static final String CONFLICT_MODE = "fs.s3a.committer.staging.conflict-mode";

  private static final String PACKAGE = "org.apache.hadoop.fs.s3a.commit.";

  /** The factory that goes by {@link #NAME}. */
  public static final String FACTORY = PACKAGE + "S3ACommitterFactory";

  private static final Map<String, String> NAMES_BY_CLASS =
      Map.of(
          PACKAGE + "magic.MagicS3GuardCommitter", "magic",
          PACKAGE + "staging.DirectoryStagingCommitter", "directory",
          PACKAGE + "staging.PartitionedStagingCommitter", "partitioned",
          PACKAGE + "staging.StagingCommitter", "staging");

  private S3aCommitters() {}

  /** The name, such as {@code magic}, of what Hadoop's factory for {@code output} would make. */
  public static Optional<String> chosen(Configuration conf, Path output) {
    String factory = CommitterChoice.factory(conf, output);
    if (factory.equals(FACTORY)) {
      return Optional.of(conf.getTrimmed(NAME, ""))
          .filter(name -> !name.isEmpty() && !name.equals("file"));
    }
    String committer =
        factory.equals(NamedCommitterFactory.class.getName())
            ? conf.getTrimmed(PathOutputCommitterFactory.NAMED_COMMITTER_CLASS, "")
            : factory.replaceFirst("Factory$", "");
    return Optional.ofNullable(NAMES_BY_CLASS.get(committer));
  }

  /** Whether the committer of this name has tasks write to a local disk first. */
  public static boolean stages(String name) {
    return !name.equals("magic");
  }

  /** Refuses a job that the committer of this name cannot commit. */
  static void check(
      String name, Configuration conf, Path output, boolean dynamic, List<Path> locations) {
    if (!NAMES_BY_CLASS.containsValue(name)) {
      throw Condition.INVALID_CONF_VALUE.error(
          "%s cannot be '%s'. Use magic, directory or partitioned.", NAME, name);
    }
    if (!S3Stores.holds(output)) {
      throw unsupported(
          "The protocol %s completes uploads to S3, and %s is not there. Write to s3a://, or use --protocol journal."
              .formatted(name, Locations.show(output)));
    }
    if (dynamic) {
      throw unsupported(
          "The protocol %s cannot commit a dynamic partition overwrite, as in Spark. To replace the partitions that you write, use --protocol partitioned --mode append --conf spark.hadoop.%s=replace, or --protocol journal."
              .formatted(name, CONFLICT_MODE));
    }
    // Files reach such a location by a rename, which these committers never make.
    if (!locations.isEmpty()) {
      throw unsupported(
          "The protocol %s cannot commit a partition with its own location. Use --protocol journal."
              .formatted(name));
    }
    if (stages(name)) {
      requireConflictMode(conf);
    } else {
      requireMagic(conf, output);
    }
  }

  private static void requireConflictMode(Configuration conf) {
    String mode = conf.getTrimmed(CONFLICT_MODE, "append");
    if (!List.of("append", "replace", "fail").contains(mode.toLowerCase(Locale.ROOT))) {
      throw Condition.INVALID_CONF_VALUE.error(
          "%s cannot be '%s'. Use append, replace or fail.", CONFLICT_MODE, mode);
    }
  }

  private static void requireMagic(Configuration conf, Path output) {
    String magic = "committer.magic.enabled";
    String forBucket = "fs.s3a.bucket." + output.toUri().getHost() + "." + magic;
    if (!conf.getBoolean(forBucket, conf.getBoolean("fs.s3a." + magic, true))) {
      throw unsupported(
          "The protocol magic is turned off for %s. Set fs.s3a.%s to true, or use --protocol directory."
              .formatted(output, magic));
    }
  }

  private static WriteException unsupported(String message) {
    return new WriteException(Condition.UNSUPPORTED_FEATURE, message);
  }
}
