package dev.writepath.format;

import dev.writepath.data.StructType;
import dev.writepath.job.WriteException;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.mapreduce.Job;

/** The writing side of a format. Stateless. */
public interface FileFormat {
  /** The release whose files ours equal. Footers name it, or Spark would rebase their old dates. */
  String SPARK_VERSION = "4.3.0";

  /**
   * Checks the schema and the options, and returns what opens files that way.
   *
   * <p>The driver calls this before anything changes, so whatever can be refused is refused here.
   * Each executor calls it again, once per job.
   *
   * @param schema the columns that the files hold, which leaves out partition columns
   * @throws WriteException if this format cannot write that schema with those options
   */
  OutputWriterFactory prepareWrite(StructType schema, FormatContext context);

  /** The options that this format knows, so that any other can be warned of. */
  default Set<String> optionNames() {
    return Set.of();
  }

  /**
   * The setting that names this format's Hadoop committer, if it has one of its own. The general
   * setting and Hadoop's factories then have no effect on it.
   */
  default Optional<String> committerSetting() {
    return Optional.empty();
  }

  /** The Hadoop committer of a format that has a {@link #committerSetting}. */
  default Optional<String> committerClass(FormatContext context) {
    return Optional.empty();
  }

  /** Sets what the format needs in the Hadoop job. Driver only. */
  default void configureJob(Job job, FormatContext context) {}
}
