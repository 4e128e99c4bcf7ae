package dev.writepath.driver.stream;

import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.destination.Incoming;
import dev.writepath.driver.input.ColumnChanges;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputListing;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.driver.session.Flow;
import dev.writepath.driver.session.SessionState;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.driver.stream.MicroBatch.Query;
import dev.writepath.format.FormatContext;
import dev.writepath.job.Condition;
import dev.writepath.job.JobFailedException;
import dev.writepath.job.Locations;
import dev.writepath.job.Setting;
import dev.writepath.job.StreamRequest;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.job.WriteResult;
import dev.writepath.job.WriteResult.Status;
import dev.writepath.layout.PartitionTransform;
import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** One run of a stream: takes up its checkpoint, then writes batch after batch. */
public final class MicroBatchExecution implements Flow {
  /** The least time between two looks at an input that had nothing new. */
  private static final Setting<Duration> POLLING_DELAY =
      Setting.duration("spark.sql.streaming.pollingDelay", "250ms", TimeUnit.MILLISECONDS);

  private final SessionState session;
  private final StreamRequest request;
  private final WriteRequest write;
  private final Consumer<CommittedBatch> listener;

  /** Gives the run its settings and its seam. It has no tasks: each batch is a job of its own. */
  private final WriteJob stream;

  private final Totals totals = new Totals();
  private String protocol = "";
  private boolean begun;
  private boolean commitInDoubt;

  private MicroBatchExecution(
      SessionState session, StreamRequest request, Consumer<CommittedBatch> listener) {
    this.session = session;
    this.request = request;
    this.write = request.write();
    this.listener = listener;
    this.stream = new WriteJob(session, write.settings());
  }

  /** Runs a stream to its end, and returns the sum of the batches that this run committed. */
  public static WriteResult run(
      SessionState session, StreamRequest request, Consumer<CommittedBatch> listener) {
    MicroBatchExecution execution = new MicroBatchExecution(session, request, listener);
    try {
      execution.stream.run(execution);
      return execution.totals.result(Status.COMMITTED, execution.protocol);
    } catch (WriteException e) {
      return execution.endWith(e);
    }
  }

  @Override
  public Status run() throws IOException {
    StreamRules.checkFlags(write);
    Path input = Locations.qualify(write.inputs().get(0), stream.conf());
    Path checkpoint = Locations.qualify(request.checkpoint(), stream.conf());
    Sink sink =
        Identifier.isTable(write.output())
            ? new TableSink(stream, write, checkpoint)
            : new FileStreamSink(stream, write, checkpoint);
    StreamRules.checkApart(input, sink.folder(), checkpoint);

    FileStreamSource source = new FileStreamSource(request, formatContext(), stream::warn);
    protocol = sink.protocol();
    Duration pollingDelay = stream.settings().get(POLLING_DELAY);

    FileSystem fs = checkpoint.getFileSystem(stream.conf());
    StreamRules.checkpointWarning(checkpoint).ifPresent(stream::warn);
    Map<String, String> identity = new HashMap<>(sink.identity());
    // Files are remembered by path, so under another input every one would look new.
    identity.put("input", Locations.show(input));
    identity.put("column changes", changes().describe());
    try (CheckpointLock lock = new CheckpointLock(checkpoint)) {
      // A new checkpoint is locked only as the stream begins, so that a refusal creates nothing.
      lock.acquireIfMade();
      StreamMetadata metadata = new StreamMetadata(fs, checkpoint, identity);
      Query query = new Query(lock, metadata, new OffsetLog(fs, checkpoint), sink);
      query.offsets().resumeAt(sink.latestBatch(metadata.id(), query.offsets()));
      query.offsets().lastCommitted().ifPresent(this::requireSameSchema);
      runBatches(query, source, pollingDelay);
    }
    return Status.COMMITTED;
  }

  @Override
  public String afterFailure(Condition cause) {
    String state =
        commitInDoubt ? "The last batch may be committed." : "Only whole batches are committed.";
    return cause == Condition.MALFORMED_RECORD_IN_PARSING
        ? state
            + " Mend or remove the file, and run the stream again. With --bad-rows FOLDER it sets aside the rows that do not fit."
        : state + " A restart with the same checkpoint writes each remaining file once.";
  }

  private void runBatches(Query query, FileStreamSource source, Duration pollingDelay)
      throws IOException {
    while (true) {
      long started = System.nanoTime();
      if (runNextBatch(query, source)) {
        waitFrom(started, request.triggerInterval());
        continue;
      }
      if (!begun) {
        checkDeclaredSchema(query.sink());
        begin(query);
      }
      if (request.availableNow() && !source.isWaiting()) {
        return;
      }
      waitFrom(started, Collections.max(List.of(request.triggerInterval(), pollingDelay)));
    }
  }

  /** Returns whether it committed one. */
  private boolean runNextBatch(Query query, FileStreamSource source) throws IOException {
    try {
      Optional<BatchFiles> files = source.next(query.offsets());
      if (files.isPresent()) {
        runBatch(query, files.get());
      }
      return files.isPresent();
    } catch (WriteException e) {
      if (e.condition() != Condition.INPUT_CHANGED || request.availableNow()) {
        throw e;
      }
      stream.warn(e.getMessage() + " The stream does so by itself.");
      return false;
    }
  }

  private void runBatch(Query query, BatchFiles files) throws IOException {
    OffsetLog offsets = query.offsets();
    Input read =
        files
            .unreadPartOf(planInput(files.listing(), query), formatContext())
            .asBatch(query.metadata().id(), offsets.nextBatch());
    // The checkpoint has the input's own columns, by which later batches are read.
    Input input = changes().applyTo(read);
    if (!begun) {
      query.sink().check(stream, Incoming.of(write, input, stream.settings()));
      begin(query);
    }
    BatchPlan plan =
        new BatchPlan(
            offsets.nextBatch(),
            read.schema().ddl(),
            offsets.lastCommitted().map(BatchPlan::declaredSchema).orElse(declaredSchema()),
            InferredColumns.notations(offsets.lastCommitted(), read),
            files.taken());
    boolean triedBefore = offsets.pending().isPresent();
    WriteResult result = runJob(query, input, plan);
    listener.accept(new CommittedBatch(plan.batchId(), files.taken().size(), result));
    if (triedBefore || result.attempts() > result.tasks()) {
      removeLeftovers(query);
    }
    offsets.sumUpIfDue();
  }

  private WriteResult runJob(Query query, Input input, BatchPlan plan) {
    WriteJob job = new WriteJob(session, write.settings());
    try {
      WriteResult result = job.run(new MicroBatch(query, job, input, plan));
      totals.add(result);
      return result;
    } catch (WriteException e) {
      if (e instanceof JobFailedException failed) {
        totals.add(failed.result());
      }
      commitInDoubt = job.reachedCommit() && query.sink().mayHaveCommitted(e.condition());
      // Take the cause, which lacks the job's sentence on the state left. The stream adds its own.
      throw e.getCause() instanceof WriteException cause ? cause : e;
    }
  }

  /** Once a batch is committed, its schema is the stream's. */
  private Input planInput(InputListing listing, Query query) throws IOException {
    Optional<BatchPlan> last = query.offsets().lastCommitted();
    return last.isEmpty()
        ? InputPlanner.plan(
            write, listing, changes().forInput(query.sink().preferredTypes()), stream)
        : new InferredColumns(write, last.get(), stream).plan(listing);
  }

  /** From here on things change, and an error is no refusal. */
  private void begin(Query query) throws IOException {
    query.lock().acquire();
    stream.begin();
    begun = true;
    query.sink().create(query.metadata().id(), query.offsets().nextBatch() - 1);
    // The last run may have died between a commit and its clean-up.
    removeLeftovers(query);
  }

  private void removeLeftovers(Query query) throws IOException {
    long last = query.offsets().nextBatch() - 1;
    int removed = last < 0 ? 0 : query.sink().removeLeftovers(query.metadata().id(), last);
    if (removed > 0) {
      stream.warn(
          "Removed the files that unfinished attempts at batch %d left: %d."
              .formatted(last, removed));
    }
  }

  /** With no file to go by, the declared columns tell at once whether the options will do. */
  private void checkDeclaredSchema(Sink sink) throws IOException {
    Optional<StructType> declared =
        write.schema().map(StructType::parse).flatMap(changes()::applyToDeclared);
    // A partition column that is not declared may yet come from the input's folders.
    if (declared.isPresent()
        && write.partitionBy().stream().allMatch(term -> isOver(declared.get().names(), term))) {
      sink.check(stream, Incoming.declared(write, declared.get(), stream.settings()));
    }
  }

  private static boolean isOver(List<String> columns, String term) {
    return columns.contains(term) || columns.contains(PartitionTransform.parse(term).column());
  }

  private ColumnChanges changes() {
    return new ColumnChanges(write, stream.settings());
  }

  private void requireSameSchema(BatchPlan committed) {
    if (!List.of("", committed.declaredSchema(), committed.schema()).contains(declaredSchema())) {
      throw Condition.INVALID_CHECKPOINT.error(
          "The stream's columns are '%s', and --schema differs. Leave it out, or start again with"
              + " a new checkpoint and a new output.",
          committed.schema());
    }
  }

  private FormatContext formatContext() {
    return new FormatContext(write.inputOptions(), stream.settings(), stream.conf());
  }

  private String declaredSchema() {
    return write.schema().map(ddl -> StructType.parse(ddl).ddl()).orElse("");
  }

  private void waitFrom(long startedNanos, Duration interval) throws IOException {
    long left = interval.toNanos() - (System.nanoTime() - startedNanos);
    if (left > 0 || !request.availableNow()) {
      session.cancellation().await(() -> TimeUnit.NANOSECONDS.sleep(left));
    }
  }

  /** To be interrupted is how a watching stream ends. */
  private WriteResult endWith(WriteException error) {
    if (error.condition() == Condition.INTERRUPTED && !request.availableNow()) {
      return totals.result(Status.COMMITTED, protocol);
    }
    if (!(error instanceof JobFailedException)) {
      throw error;
    }
    WriteResult result = totals.result(commitInDoubt ? Status.UNKNOWN : Status.FAILED, protocol);
    if (error.condition() == Condition.CONCURRENT_QUERY && result.written().files() == 0) {
      throw new WriteException(error.condition(), error.getMessage(), error);
    }
    throw new JobFailedException(error.condition(), error.getMessage(), error, result);
  }
}
