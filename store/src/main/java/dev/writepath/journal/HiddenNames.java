package dev.writepath.journal;

import java.util.regex.Pattern;

/** The hidden names that committers use in an output folder. */
public final class HiddenNames {
  static final String SUCCESS = "_SUCCESS";
  static final String STAGING_PREFIX = ".journal-staging-";

  private static final String SHUFFLE_PREFIX = ".writepath-shuffle-";

  /** The groups are the format's version, the round, and which of its two files this is. */
  static final Pattern ROUND_FILE = Pattern.compile("\\.journal-v(\\d+)-(.+)\\.(intent|decision)");

  /**
   * Also matches temporary and checksum files, which add a leading dot, and the file that tests a
   * store for conditional writes.
   */
  private static final Pattern ROUND_FILE_OR_DRAFT =
      Pattern.compile(
          "\\.+(journal-v\\d+-.+\\.(intent|decision)(\\..+)?|probe\\.[-0-9a-f]{36}\\.tmp)");

  private HiddenNames() {}

  /** Whether this names the folder where a journal job's tasks write. */
  public static boolean isJournalStaging(String name) {
    return name.startsWith(STAGING_PREFIX);
  }

  /** Whether this names a file of a round, or the draft of one. */
  public static boolean isOfARound(String name) {
    return ROUND_FILE_OR_DRAFT.matcher(name).matches();
  }

  /** Whether this names the folder where Hadoop's committers have tasks write. */
  public static boolean isHadoopStaging(String name) {
    return name.equals("_temporary");
  }

  /** Whether this names the folder where Spark's protocols keep files until job commit. */
  public static boolean isSparkStaging(String name) {
    return name.startsWith(".spark-staging-");
  }

  /** The folder of the scratch files between the two stages of the job {@code jobId}. */
  public static String shuffle(String jobId) {
    return SHUFFLE_PREFIX + jobId;
  }

  public static boolean isShuffle(String name) {
    return name.startsWith(SHUFFLE_PREFIX);
  }

  /** Whether this names any job's work in progress, which is no part of the output. */
  static boolean isWorkInProgress(String name) {
    return isJournalStaging(name)
        || isOfARound(name)
        || isShuffle(name)
        || isHadoopStaging(name)
        || isSparkStaging(name);
  }
}
