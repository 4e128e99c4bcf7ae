package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.Guarantees;
import dev.writepath.commit.Precondition;
import dev.writepath.commit.preset.Preset;
import dev.writepath.driver.destination.FolderFit;
import dev.writepath.driver.destination.FolderFit.Fitted;
import dev.writepath.driver.destination.Incoming;
import dev.writepath.driver.input.Input;
import dev.writepath.driver.input.InputPlanner;
import dev.writepath.driver.input.SampledTypes;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.format.FormatContext;
import dev.writepath.format.PreferredTypes;
import dev.writepath.job.Condition;
import dev.writepath.job.SaveMode;
import dev.writepath.job.WriteException;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Decides whether a write may go to its folder, and what it must be like there. Whatever can be
 * refused is refused here, in Spark's order where Spark has one, before the write changes anything.
 */
final class Preflight {
  private final WriteJob job;
  private final OutputFolder output;
  private final SaveMode mode;

  private Preflight(WriteJob job, OutputFolder output, SaveMode mode) {
    this.job = job;
    this.output = output;
    this.mode = mode;
  }

  /**
   * The write, ready to begin. Empty if the save mode leaves the folder alone, or for a dry run.
   *
   * @throws WriteException if the write may not go there
   */
  static Optional<FolderWrite> admit(WriteJob job, WriteRequest request) throws IOException {
    job.addDefaults(Protocols.settingsFor(request.protocol()));
    OutputFolder output = OutputFolder.find(request.output(), job.conf());
    // Finish an earlier commit before planning, since the output may be an input too.
    output.finishDecidedCommits(job, request);
    if (skipsBatch(job, request, output)) {
      return Optional.empty();
    }
    try {
      return new Preflight(job, output, request.mode()).admit(request);
    } catch (WriteException refusal) {
      if (request.batchId().isPresent()) {
        // What is in the way may be the files of another copy of this batch, committed just now.
        OutputFolder now = OutputFolder.find(request.output(), job.conf());
        now.finishDecidedCommits(job, request);
        if (skipsBatch(job, request, now)) {
          return Optional.empty();
        }
      }
      throw refusal;
    }
  }

  private static boolean skipsBatch(WriteJob job, WriteRequest request, OutputFolder output)
      throws IOException {
    if (!output.existed() || output.fileInTheWay().isPresent() || !output.hasBatchOf(request)) {
      return false;
    }
    // The marker may have moved ahead of its rows, and a skip tells the caller that they are there.
    output.finishDecidedCommits(job, request);
    job.nameProtocol(Preset.JOURNAL.label());
    job.skipBatch(request);
    return true;
  }

  private Optional<FolderWrite> admit(WriteRequest given) throws IOException {
    Optional<FolderFit> folder = lookAtFolder(given);
    WriteRequest request = folder.map(FolderFit::request).orElse(given);
    if (request.api() != WriteRequest.Api.SQL) {
      Writes.requireFlatLayout(request);
    }
    job.addDefaults(ProtocolChoice.settingsFor(request, job, output.path()));
    if (skipsUnread(request)) {
      return Optional.empty();
    }

    Input input =
        InputPlanner.plan(
            request,
            folder.<PreferredTypes>map(held -> held::preferredTypes).orElse(PreferredTypes.NONE),
            job);
    Incoming columns = Incoming.of(request, input, job.settings());
    // Report a bad request before any mismatch with this folder.
    if (!given.partitionBy().isEmpty()) {
      Layout.resolve(Fitted.asGiven(given, input.schema()), job.settings());
    }
    Fitted fitted =
        folder
            .map(held -> held.fit(columns, job::warn))
            .orElse(Fitted.asGiven(request, input.schema()));
    Layout layout = Layout.resolve(fitted, job.settings());

    FileJob files = new FileJob(job, fitted.request(), output.path());
    FileCommitProtocol protocol = Protocols.instantiate(job, files, isDynamic(request));
    if (!output.admits(mode, job.settings())) {
      job.skip(request, input);
      return Optional.empty();
    }
    PartitionLocations locations = PartitionLocations.find(layout, output, job);
    List<OutputFolder> replaced = replacedFolders(locations, input);
    files.prepare(layout, locations.paths(), isDynamic(request));
    Guarantees guarantees = Protocols.check(job, protocol, files.conf(), locations.folders());
    Condition.UNSUPPORTED_FEATURE.throwIf(
        request.batchId().isPresent() && !guarantees.recordsBatchIds(),
        "The protocol %s cannot make sure that a batch lands only once in %s. Use --protocol journal on a local disk, HDFS or S3, write to a table:NS.NAME, or leave out --batch-id.",
        job.protocolName(),
        output);
    if (job.hasUncheckedTypes() && !guarantees.keepsOldRows()) {
      // A job that fails under this protocol may have changed the folder, so it gets one try.
      throw new SampledTypes.MismatchException();
    }
    if (folder.isPresent()) {
      folder.get().checkBuckets(layout.dataSchema(), layout.buckets());
    }
    if (request.isDryRun()) {
      List<WritePlan.Replaced> old = OutputFolder.contents(replaced, isDynamic(request));
      job.preview(input.plan(fitted.schema(), false, old).with(files.partitioning()));
      return Optional.empty();
    }

    Precondition unchanged =
        folder
            .filter(held -> FolderFit.isChecked(job.settings()))
            .map(held -> stillFits(held, fitted, columns, layout))
            .orElse(Precondition.NONE);
    Replacement replacement =
        isDynamic(request)
            ? Replacement.ofPartitions(output, layout, job.settings())
            : Replacement.ofFolders(replaced);
    return Optional.of(
        new FolderWrite(
            job,
            mode,
            input,
            files,
            protocol,
            guarantees,
            output,
            locations.folders(),
            replacement,
            unchanged));
  }

  /** Only an append and a dynamic overwrite leave old files beside the new ones. */
  private Optional<FolderFit> lookAtFolder(WriteRequest request) throws IOException {
    if (mode != SaveMode.APPEND && !PartitionOverwriteMode.isDynamic(request, job.settings())) {
      return Optional.empty();
    }
    output.requireFolder();
    FormatContext context = new FormatContext(request.options(), job.settings(), job.conf());
    return Optional.of(FolderFit.of(output.path(), request, context));
  }

  /**
   * Applies the save mode ahead of its turn, if it would turn the write away after a pass over the
   * input. As in Spark, a missing input and a bad protocol are still found first.
   */
  private boolean skipsUnread(WriteRequest request) throws IOException {
    if (!output.holdsOutput() || !InputPlanner.isWastedOnExistingOutput(request)) {
      return false;
    }
    InputPlanner.requireFiles(request, job);
    Protocols.instantiate(job, new FileJob(job, request, output.path()), false);
    return !output.admits(mode, job.settings());
  }

  /** The folders in which an overwrite may delete, once it is sure that they hold nothing else. */
  private List<OutputFolder> replacedFolders(PartitionLocations locations, Input input)
      throws IOException {
    if (mode != SaveMode.OVERWRITE) {
      return List.of();
    }
    List<OutputFolder> folders =
        Stream.concat(Stream.of(output), locations.folders().stream()).toList();
    for (OutputFolder folder : folders) {
      if (folder.existed()) {
        new OverwriteGuard(folder.fs(), folder.path()).check(input.sources(), job.conf());
      }
    }
    return folders;
  }

  private Precondition stillFits(FolderFit folder, Fitted write, Incoming input, Layout layout) {
    return () -> {
      if (!folder.stillFits(write, input, layout.dataSchema(), layout.buckets())) {
        throw new FolderChangedException(output);
      }
    };
  }

  /** As in Spark, a dynamic overwrite without partitions replaces everything. */
  private boolean isDynamic(WriteRequest request) {
    return PartitionOverwriteMode.isDynamic(request, job.settings())
        && !request.partitionBy().isEmpty();
  }
}
