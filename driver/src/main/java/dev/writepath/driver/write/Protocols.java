package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.OutputCommitter;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** From what {@code --protocol} names to settings, and from settings to a job's protocol. */
final class Protocols {
  private static final String COMMITTER = SQLHadoopMapReduceCommitProtocol.OUTPUT_COMMITTER_CLASS;
  private static final String PARQUET_COMMITTER = "spark.sql.parquet.output.committer.class";

  private Protocols() {}

  /** The settings that select a preset, a protocol class or a committer class. */
  static Map<String, String> settingsFor(Optional<String> presetOrClass) {
    if (presetOrClass.isEmpty()) {
      return Map.of();
    }
    String name = presetOrClass.get();
    Optional<Preset> preset = Preset.named(name);
    if (preset.isPresent()) {
      return preset.get().settings();
    }
    if (isCommitter(name)) {
      return Map.of(COMMITTER, name, PARQUET_COMMITTER, name);
    }
    try {
      FileCommitProtocol.resolve(name);
    } catch (WriteException e) {
      String presets =
          Stream.of(Preset.values()).map(Preset::label).collect(Collectors.joining(", "));
      throw new WriteException(
          e.condition(), e.getMessage() + " The presets are " + presets + ".", e);
    }
    return Map.of(FileCommitProtocol.PROTOCOL_CLASS.key(), name);
  }

  /** Constructs the protocol that the job's settings select. */
  static FileCommitProtocol instantiate(
      WriteJob job, Configuration conf, Path output, boolean dynamicPartitionOverwrite) {
    SQLHadoopMapReduceCommitProtocol.userCommitterClass(conf);
    String className = job.settings().get(FileCommitProtocol.PROTOCOL_CLASS);
    try {
      FileCommitProtocol protocol =
          FileCommitProtocol.instantiate(
              className, job.uuid(), output.toString(), dynamicPartitionOverwrite);
      return job.useProtocol(nameOf(protocol, conf), protocol);
    } catch (IllegalArgumentException e) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT, e.getMessage() + ". Choose another protocol.", e);
    }
  }

  /**
   * Constructs the protocol of a write through Hadoop's APIs. There the output format names its own
   * files, so only a protocol that drives the format's committer can work.
   */
  static FileCommitProtocol instantiateForPairs(
      WriteJob job, Configuration conf, Path output, Class<? extends FileCommitProtocol> usual) {
    Class<? extends FileCommitProtocol> named =
        FileCommitProtocol.resolve(job.settings().get(FileCommitProtocol.PROTOCOL_CLASS));
    boolean isUsual = named == SQLHadoopMapReduceCommitProtocol.class;
    if (!isUsual && !usual.isAssignableFrom(named)) {
      throw new WriteException(
          Condition.UNSUPPORTED_FEATURE,
          "With this --api the output format names its own files, so %s cannot commit them. Use v1 or v2, or --api sql."
              .formatted(named.getSimpleName()));
    }
    FileCommitProtocol protocol =
        FileCommitProtocol.instantiate(
            (isUsual ? usual : named).getName(), Integer.toString(job.stage()), output.toString());
    return job.useProtocol(isUsual ? committerName(conf) : named.getName(), protocol);
  }

  /**
   * Goes by what will run, which an explicit setting may have changed from the preset asked for.
   */
  private static String nameOf(FileCommitProtocol protocol, Configuration conf) {
    return protocol.getClass() == SQLHadoopMapReduceCommitProtocol.class
        ? committerName(conf)
        : protocol.getClass().getName();
  }

  private static String committerName(Configuration conf) {
    String algorithm = conf.getTrimmed(FileOutputCommitter.FILEOUTPUTCOMMITTER_ALGORITHM_VERSION);
    Preset preset =
        Preset.named("v" + algorithm)
            .orElseThrow(
                () ->
                    new WriteException(
                        Condition.INVALID_CONF_VALUE,
                        "There is no commit algorithm '%s'. Use 1 or 2.".formatted(algorithm)));
    return conf.get(COMMITTER, preset.label());
  }

  private static boolean isCommitter(String className) {
    try {
      return OutputCommitter.class.isAssignableFrom(
          Class.forName(className, false, Thread.currentThread().getContextClassLoader()));
    } catch (ClassNotFoundException e) {
      return false;
    }
  }
}
