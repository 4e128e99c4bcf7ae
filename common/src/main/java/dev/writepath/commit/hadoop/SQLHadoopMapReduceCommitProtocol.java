package dev.writepath.commit.hadoop;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.lang.reflect.InvocationTargetException;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** Spark's protocol for SQL writes. It lets a setting replace the output format's committer. */
public class SQLHadoopMapReduceCommitProtocol extends HadoopMapReduceCommitProtocol {
  /** The key, in the job's Hadoop configuration, of the committer class to use. */
  public static final String OUTPUT_COMMITTER_CLASS = "spark.sql.sources.outputCommitterClass";

  private static final long serialVersionUID = 1L;

  public SQLHadoopMapReduceCommitProtocol(String jobId, String path) {
    this(jobId, path, false);
  }

  public SQLHadoopMapReduceCommitProtocol(
      String jobId, String path, boolean dynamicPartitionOverwrite) {
    super(jobId, path, dynamicPartitionOverwrite);
  }

  /**
   * The class that {@link #OUTPUT_COMMITTER_CLASS} names, if it is set. A flow calls this to refuse
   * a wrong name before an overwrite has deleted anything.
   *
   * @throws WriteException if the class is missing or is no committer
   */
  public static Optional<Class<? extends OutputCommitter>> userCommitterClass(Configuration conf) {
    String name = conf.getTrimmed(OUTPUT_COMMITTER_CLASS);
    if (name == null) {
      return Optional.empty();
    }
    try {
      return Optional.of(conf.getClassByName(name).asSubclass(OutputCommitter.class));
    } catch (ClassNotFoundException | ClassCastException | LinkageError e) {
      throw Condition.INVALID_CONF_VALUE.error(
          e,
          "The setting %s cannot be '%s': it takes a loadable subclass of %s. Check the name, and add its jar with --jars.",
          OUTPUT_COMMITTER_CLASS,
          name,
          OutputCommitter.class.getName());
    }
  }

  @Override
  protected OutputCommitter setupCommitter(TaskAttemptContext context) throws IOException {
    // As in Spark, the format's own committer is made even when it is not used.
    OutputCommitter chosen = super.setupCommitter(context);
    Optional<Class<? extends OutputCommitter>> named =
        userCommitterClass(context.getConfiguration());
    if (named.isPresent()) {
      log().info("Using user defined output committer class {}", named.get().getCanonicalName());
      chosen = construct(named.get(), context);
    }
    log().info("Using output committer class {}", chosen.getClass().getCanonicalName());
    return chosen;
  }

  @Override
  CommitterChoice committerChoice(Configuration conf, Path output) {
    return userCommitterClass(conf)
        .map(named -> CommitterChoice.ofClass(named.getName(), conf))
        .orElseGet(() -> super.committerChoice(conf, output));
  }

  private OutputCommitter construct(
      Class<? extends OutputCommitter> type, TaskAttemptContext context) throws IOException {
    boolean takesPath = FileOutputCommitter.class.isAssignableFrom(type);
    try {
      return takesPath
          ? type.getDeclaredConstructor(Path.class, TaskAttemptContext.class)
              .newInstance(committerOutputPath(), context)
          : type.getDeclaredConstructor().newInstance();
    } catch (InvocationTargetException e) {
      throw new IOException(
          "The committer %s failed in its constructor: %s".formatted(type.getName(), e.getCause()),
          e.getCause());
    } catch (ReflectiveOperationException e) {
      throw Condition.CANNOT_LOAD_CLASS.error(
          e,
          "The committer %s cannot be constructed. %s needs a public class with a public constructor that takes %s.",
          type.getName(),
          OUTPUT_COMMITTER_CLASS,
          takesPath
              ? "(Path, TaskAttemptContext)"
              : "no arguments, or a subclass of FileOutputCommitter");
    }
  }
}
