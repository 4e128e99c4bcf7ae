package dev.writepath.driver.stream;

import dev.writepath.driver.destination.Incoming;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.format.PreferredTypes;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.util.Map;
import java.util.OptionalLong;
import java.util.UUID;
import org.apache.hadoop.fs.Path;

/** Where a stream's batches go. A sink commits a batch atomically, and knows which it has. */
interface Sink {
  /** The folder under which the files go. */
  Path folder();

  /** The protocol's name, for the result. */
  String protocol();

  /** What may not change over the life of a checkpoint, each under the name that a user knows. */
  Map<String, String> identity() throws IOException;

  /**
   * The last batch committed, if any is.
   *
   * @throws WriteException if the output holds rows that are not from {@code stream}, and cannot be
   *     shared
   */
  OptionalLong latestBatch(UUID stream, OffsetLog offsets) throws IOException;

  /** Refuses rows that this sink cannot take. Changes nothing. */
  void check(WriteJob job, Incoming columns) throws IOException;

  /** The types with which to parse the text of a stream's first batch. */
  default PreferredTypes preferredTypes() throws IOException {
    return PreferredTypes.NONE;
  }

  /**
   * Makes the output ready for the stream: for readers, against other writers, and for a restart.
   *
   * @param latestBatch the last that is committed, or -1
   */
  void create(UUID stream, long latestBatch) throws IOException;

  /** Writes and commits a batch as {@code job}, or returns false if it is committed already. */
  boolean addBatch(WriteJob job, UUID stream, long batchId, Input input) throws IOException;

  /** Whether a batch whose commit began, and failed like this, may be committed all the same. */
  boolean mayHaveCommitted(Condition failure);

  /** Deletes what failed attempts at the last committed batch left, and returns how many files. */
  int removeLeftovers(UUID stream, long batchId) throws IOException;
}
