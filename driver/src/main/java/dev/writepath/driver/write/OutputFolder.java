package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.journal.Journals;
import dev.writepath.commit.stream.FileStreamSinkLog;
import dev.writepath.driver.destination.FolderFit;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.SaveMode;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteRequest;
import dev.writepath.journal.BatchMarkers;
import dev.writepath.journal.DecidedCommit;
import dev.writepath.journal.HiddenNames;
import dev.writepath.journal.Journal;
import dev.writepath.journal.JournalException;
import dev.writepath.layout.TableFolders;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter;

/** The folder that a job writes to, as it was found and as a failure leaves it. */
final class OutputFolder {
  private final FileSystem fs;
  private final Path path;
  private final Optional<FileStatus> found;
  private boolean oldRowsDeleted;

  private OutputFolder(FileSystem fs, Path path) throws IOException {
    this.fs = fs;
    this.path = path;
    this.found = Folders.status(fs, path);
  }

  static OutputFolder find(String location, Configuration conf) throws IOException {
    Path named = Locations.qualify(location, conf);
    WarehouseGuard.requireApart(named, conf);
    // Overwriting a link would otherwise replace the link, and leave the old rows where they are.
    Path path = Locations.isLink(named) ? Locations.real(named) : named;
    FileSystem fs = path.getFileSystem(conf);
    TableFolders.requireOutside(fs, path);
    return new OutputFolder(fs, path);
  }

  FileSystem fs() {
    return fs;
  }

  Path path() {
    return path;
  }

  boolean existed() {
    return found.isPresent();
  }

  /** Finishes what a journal job decided and left undone, which any write here would disturb. */
  void finishDecidedCommits(WriteJob job, WriteRequest request) throws IOException {
    if (request.isDryRun() || found.filter(FileStatus::isDirectory).isEmpty()) {
      return;
    }
    try {
      Journal journal = Journals.open(path, job.conf());
      if (journal.unfinished().isEmpty()) {
        return;
      }
      job.changedOnBehalfOfAnother();
      for (DecidedCommit commit : journal.finishDecided()) {
        job.warn(
            "Finished an earlier job's commit to %s: %d files added, %d removed."
                .formatted(this, commit.added(), commit.removed()));
      }
    } catch (JournalException e) {
      throw Journals.explain(e);
    }
  }

  /** Whether the request has a batch id, and a commit with that id to this folder is decided. */
  boolean hasBatchOf(WriteRequest request) throws IOException {
    return request.batchId().isPresent() && BatchMarkers.exists(fs, path, request.batchId().get());
  }

  /** Whether there is more than what a {@code journal} job leaves that has not committed. */
  boolean holdsOutput() throws IOException {
    List<String> names = names();
    return existed() && (names.isEmpty() || !names.stream().allMatch(OutputFolder::isOfTheJournal));
  }

  /** Applies a save mode: refuses, or says whether to write. */
  boolean admits(SaveMode mode, Settings settings) throws IOException {
    boolean creates = mode == SaveMode.ERROR_IF_EXISTS || mode == SaveMode.IGNORE;
    if (creates && found.filter(FileStatus::isDirectory).isPresent() && holdsOutput()) {
      if (FolderFit.isChecked(settings)) {
        requireFinished();
      }
      if (mode == SaveMode.IGNORE) {
        return false;
      }
      throw Condition.PATH_ALREADY_EXISTS.error(
          "The output %s already exists. Use --mode append to add to it, --mode overwrite to replace it, or another folder.",
          this);
    }
    if (mode == SaveMode.ERROR_IF_EXISTS && found.filter(FileStatus::isFile).isPresent()) {
      throw new WriteException(Condition.PATH_ALREADY_EXISTS, isAFile(path));
    }
    requireFolder();
    return true;
  }

  /** Such a folder is no output to keep, and an append would add to a part of one. */
  private void requireFinished() throws IOException {
    List<String> names = names();
    if (!names.contains(FileOutputCommitter.SUCCEEDED_FILE_NAME)
        && names.stream()
            .anyMatch(
                name -> HiddenNames.isHadoopStaging(name) || HiddenNames.isSparkStaging(name))) {
      throw Condition.PATH_ALREADY_EXISTS.error(
          "The output %s is unfinished: a job under Hadoop's committer is writing it, or died and may have left a part of its rows. Once no such job runs, replace it with --mode overwrite, or use another folder.",
          this);
    }
  }

  private List<String> names() throws IOException {
    return existed()
        ? ExactFiles.list(fs, path).stream().map(ExactFiles.Entry::name).toList()
        : List.of();
  }

  private static boolean isOfTheJournal(String name) {
    return HiddenNames.isJournalStaging(name)
        || HiddenNames.isOfARound(name)
        || HiddenNames.isShuffle(name);
  }

  /** Refuses an output that is a file, would have to lie under one, or is a stream's. */
  void requireFolder() throws IOException {
    Optional<Path> file = fileInTheWay();
    if (file.isPresent()) {
      throw new WriteException(Condition.OUTPUT_IS_A_FILE, isAFile(file.get()));
    }
    for (Path up = path; up != null; up = up.getParent()) {
      if (FileStreamSinkLog.existsIn(fs, up)) {
        throw Condition.OUTPUT_BELONGS_TO_A_STREAM.error(
            "%s is a stream's output, where readers see only the files in its _spark_metadata."
                + " Write to another folder.",
            Locations.show(up));
      }
      // Go up only through partition folders: the parent of any other folder is another dataset.
      if (!up.getName().contains("=")) {
        break;
      }
    }
  }

  /** The file that has this folder's path, or that of a folder above it. */
  Optional<Path> fileInTheWay() throws IOException {
    return found.isPresent()
        ? found.filter(status -> !status.isDirectory()).map(FileStatus::getPath)
        : Folders.fileInTheWay(fs, path.getParent());
  }

  /** The data that an overwrite of {@code folders} would replace. */
  static List<WritePlan.Replaced> contents(List<OutputFolder> folders, boolean dynamic)
      throws IOException {
    List<WritePlan.Replaced> contents = new ArrayList<>();
    for (OutputFolder folder : folders) {
      if (folder.existed()) {
        List<FileStatus> files = Folders.visibleFiles(folder.fs, folder.path);
        long bytes = files.stream().mapToLong(FileStatus::getLen).sum();
        contents.add(new WritePlan.Replaced(folder.toString(), files.size(), bytes, dynamic));
      }
    }
    return contents;
  }

  /** Has the protocol delete what is there, now or when it commits. */
  void clearWith(FileCommitProtocol protocol) throws IOException {
    oldRowsDeleted = true;
    // A location inside the output may have gone with it.
    if (fs.exists(path) && !protocol.deleteWithJob(fs, path, true)) {
      throw new IOException("Cannot clear " + this + " before writing to it");
    }
    oldRowsDeleted = !fs.exists(path);
  }

  /** Says what a failed job left, from a look at the folder, since protocols differ in that. */
  String afterFailure(Condition cause, String jobUuid) throws IOException {
    return afterFailure(cause, jobUuid, List.of());
  }

  /** Tidies up after a job that also wrote to the {@code locations} of some partitions. */
  String afterFailure(Condition cause, String jobUuid, List<OutputFolder> locations)
      throws IOException {
    // The user will mend the cause and run the same command, which an empty folder would refuse.
    boolean willRunAgain =
        cause.isInputDamage() || cause.isDiskFault() || cause == Condition.INTERRUPTED;
    return afterFailure(cause, willRunAgain, jobUuid, locations);
  }

  /**
   * Tidies up after a failure. With {@code removesNew} the folder goes, if the job created it and
   * it is empty.
   */
  String afterFailure(
      Condition cause, boolean removesNew, String jobUuid, List<OutputFolder> locations)
      throws IOException {
    boolean removed = !existed() && removesNew && removeIfEmpty();
    List<OutputFolder> folders = Stream.concat(Stream.of(this), locations.stream()).toList();
    List<String> sentences = new ArrayList<>();
    for (OutputFolder folder : folders) {
      folder.published(jobUuid).ifPresent(sentences::add);
    }
    if (sentences.isEmpty()) {
      sentences.add("Nothing was published.");
    }
    for (OutputFolder folder : folders) {
      if (folder.oldRowsDeleted) {
        sentences.add("The old contents of %s were deleted when the job began.".formatted(folder));
      }
    }
    boolean isAnotherJobs =
        cause == Condition.PATH_ALREADY_EXISTS || cause == Condition.COMMIT_CONFLICT;
    if (!existed() && !removed && !isAnotherJobs && fs.exists(path)) {
      sentences.add("The folder %s remains: remove it, or use --mode append.".formatted(this));
    }
    return String.join(" ", sentences);
  }

  @Override
  public String toString() {
    return Locations.show(path);
  }

  private Optional<String> published(String jobUuid) throws IOException {
    long visible =
        Folders.visibleFiles(fs, path).stream()
            .filter(file -> file.getPath().getName().contains(jobUuid))
            .count();
    return visible == 0
        ? Optional.empty()
        : Optional.of(
            "Readers of %s see %d of this job's files: remove those with %s in their names."
                .formatted(this, visible, jobUuid));
  }

  private boolean removeIfEmpty() throws IOException {
    return Folders.list(fs, path).isEmpty() && ExactFiles.remove(fs, path);
  }

  private static String isAFile(Path file) {
    return "%s is a file, and the output must be a folder. Name the output folder last."
        .formatted(Locations.show(file));
  }
}
