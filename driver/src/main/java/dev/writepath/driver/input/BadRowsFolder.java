package dev.writepath.driver.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.Glob;
import dev.writepath.layout.TableFolders;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;

/**
 * Where a job saves the rows that it cannot read.
 *
 * @param work the same for every run of one write or one batch, whose rows are saved only once
 * @param isBatch whether the job is a stream's batch, which runs again unless it committed
 */
public record BadRowsFolder(Path path, UUID work, boolean isBatch) {
  /** The folder that {@code request} names, if it names one. */
  static Optional<BadRowsFolder> of(WriteRequest request, InputVersions files, Configuration conf)
      throws IOException {
    if (request.badRows().isEmpty()) {
      return Optional.empty();
    }
    Path folder = Locations.real(Locations.qualify(request.badRows().get(), conf));
    requireApart(folder, request, conf);
    // Under other types or options the same files have other bad rows.
    List<Object> work =
        List.of(
            Identifier.isTable(request.output())
                ? request.output()
                : Locations.qualify(request.output(), conf),
            request.partitionBy(),
            request.inputFormat(),
            request.schema(),
            typesOf(request),
            new TreeMap<>(request.inputOptions().asMap()),
            files.describe());
    return Optional.of(new BadRowsFolder(folder, idOf(work), /* isBatch= */ false));
  }

  /** This folder for a stream's batch, which is the same work even if its files were mended. */
  public BadRowsFolder forBatch(UUID stream, long batchId) {
    return new BadRowsFolder(path, idOf(List.of(stream, batchId)), /* isBatch= */ true);
  }

  /** A dropped column has no bad values, whatever its type. */
  private static Map<String, String> typesOf(WriteRequest request) {
    Map<String, String> types = new TreeMap<>(request.columnTypes());
    request.drop().forEach(column -> types.put(column, "dropped"));
    return types;
  }

  private static UUID idOf(List<Object> parts) {
    return UUID.nameUUIDFromBytes(parts.toString().getBytes(UTF_8));
  }

  private static void requireApart(Path folder, WriteRequest request, Configuration conf)
      throws IOException {
    boolean isFile =
        Folders.status(folder.getFileSystem(conf), folder).filter(FileStatus::isFile).isPresent();
    boolean inOutput =
        !Identifier.isTable(request.output())
            && Locations.isWithin(
                folder, Locations.real(Locations.qualify(request.output(), conf)));
    boolean isInput = false;
    Path saved = new Path(folder, "bad-rows-00000-%s.jsonl".formatted(new UUID(0, 0)));
    for (String input : request.inputs()) {
      Path path = Locations.qualify(input, conf);
      Optional<Glob> glob =
          path.getFileSystem(conf).exists(path) ? Optional.empty() : Glob.of(path);
      isInput |= glob.isPresent() ? glob.get().covers(saved) : folder.equals(Locations.real(path));
    }
    TableFolders.requireOutside(folder.getFileSystem(conf), folder);
    if (isFile || inOutput || isInput) {
      throw Condition.INVALID_ARGUMENT.error(
          "--bad-rows cannot be %s. Name a folder that is not an input, and is outside the output.",
          Locations.show(folder));
    }
  }
}
