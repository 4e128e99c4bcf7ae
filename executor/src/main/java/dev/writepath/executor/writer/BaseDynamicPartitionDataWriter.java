package dev.writepath.executor.writer;

import static java.util.Objects.requireNonNull;

import com.google.protobuf.ByteString;
import dev.writepath.data.ColumnBatch;
import dev.writepath.data.FixedVector;
import dev.writepath.data.Values;
import dev.writepath.format.OutputWriter;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import dev.writepath.layout.PartitionFolders;
import dev.writepath.layout.PartitionTransform;
import dev.writepath.layout.PartitionValues;
import dev.writepath.proto.FileGroup;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.fs.FileAlreadyExistsException;
import org.jspecify.annotations.Nullable;

/** What the two writers of partitions and buckets share: finding the file of a row. */
abstract class BaseDynamicPartitionDataWriter extends FileFormatDataWriter {
  /**
   * Rows with equal keys go to one file.
   *
   * @param exactValues only for a table, where values that read alike are still different
   *     partitions
   */
  private record Key(
      List<@Nullable String> partitionValues,
      List<@Nullable Object> exactValues,
      OptionalInt bucket) {
    /** The exact values, as {@link Values} has them. */
    List<@Nullable Object> partition() {
      List<@Nullable Object> values = new ArrayList<>(exactValues);
      values.replaceAll(value -> value instanceof ByteString bytes ? bytes.toByteArray() : value);
      return values;
    }
  }

  private final Map<Key, RollingFile> open = new HashMap<>();
  private final List<Integer> partitionColumns;
  private final int bucketColumn;
  private @Nullable Key lastSorted;

  BaseDynamicPartitionDataWriter(WriteJobDescription description, WriteAttempt attempt) {
    super(description, attempt);
    partitionColumns = description.partitionColumns();
    bucketColumn = description.bucketColumn();
  }

  @Override
  public final void endFile() {
    open.values().forEach(RollingFile::endFile);
  }

  /** Writes rows that come in key order, and finishes each file as soon as its key has passed. */
  final void writeSorted(ColumnBatch batch) throws IOException {
    ColumnBatch data = batch.select(description.dataColumns());
    KeyChanges changes = new KeyChanges(batch, description.keyColumns());
    int from = 0;
    while (from < batch.size()) {
      int to = changes.nextAfter(from);
      Key key = keyOf(batch, from);
      if (lastSorted != null && !lastSorted.equals(key)) {
        requireNonNull(open.remove(lastSorted)).finish();
      }
      lastSorted = key;
      fileFor(key).write(data, from, to);
      from = to;
    }
  }

  /** The file of a row's key, which is opened if need be and stays open. */
  final RollingFile fileFor(ColumnBatch batch, int row) throws IOException {
    return fileFor(keyOf(batch, row));
  }

  private RollingFile fileFor(Key key) throws IOException {
    RollingFile file = open.get(key);
    if (file == null) {
      file = start(key);
      open.put(key, file);
    }
    return file;
  }

  final int openFiles() {
    return open.size();
  }

  private Key keyOf(ColumnBatch batch, int row) {
    List<@Nullable String> values = new ArrayList<>();
    List<@Nullable Object> exact = new ArrayList<>();
    for (int level = 0; level < partitionColumns.size(); level++) {
      int column = partitionColumns.get(level);
      PartitionTransform transform = description.partitions().get(level).transform();
      values.add(
          PartitionValues.text(
              transform, batch.column(column), row, description.settings().timeZone()));
      if (description.table().isPresent()) {
        Object value = Values.get(batch.column(column), row);
        // Unlike an array, a ByteString is compared by its contents.
        exact.add(value instanceof byte[] bytes ? ByteString.copyFrom(bytes) : value);
      }
    }
    if (description.buckets().isEmpty()) {
      return new Key(values, exact, OptionalInt.empty());
    }
    FixedVector buckets = (FixedVector) batch.column(bucketColumn);
    return new Key(values, exact, OptionalInt.of((int) buckets.getLong(row)));
  }

  private RollingFile start(Key key) throws IOException {
    if (!description.fileGroups().isEmpty()) {
      FileGroup group =
          description
              .fileGroups()
              .get(Integer.parseInt(requireNonNull(key.partitionValues().get(0))));
      return new RollingFile(
          files,
          Long.MAX_VALUE,
          counter ->
              create(
                  group.getFolder(),
                  List.of(),
                  group.getBucket() + "." + counter + group.getExtension()));
    }
    String folder =
        description.table().isPresent()
            ? PartitionFolders.pathInTable(description.partitionNames(), key.partitionValues())
            : PartitionFolders.path(description.partitionNames(), key.partitionValues());
    String bucket =
        key.bucket().isPresent()
            ? String.format(Locale.ROOT, "_%05d", key.bucket().getAsInt())
            : "";
    return new RollingFile(
        files,
        description.settings().maxRecordsPerFile(),
        counter -> create(folder, key.partition(), bucket + "." + counter));
  }

  private OutputWriter create(String folder, List<@Nullable Object> partition, String suffix)
      throws IOException {
    String location = description.partitionLocations().get(folder);
    try {
      return location != null
          ? files.createAt(location, suffix)
          : files.create(
              folder.isEmpty() ? Optional.empty() : Optional.of(folder), partition, suffix);
    } catch (FileAlreadyExistsException e) {
      if (folder.isEmpty()) {
        throw e;
      }
      throw cameTwice(folder, e);
    }
  }

  private WriteException cameTwice(String folder, IOException cause) {
    return Condition.TASK_WRITE_FAILED.error(
        cause,
        "Task failed while writing rows to %s: %s. The task came to the folder %s twice. That"
            + " happens when different values share a name (null and the text %s, or the"
            + " hour that a time zone repeats) or sort as equal (0.0 and -0.0). Replace one"
            + " of them, or for timestamps set the option timeZone=UTC.",
        description.output(),
        Failures.describe(cause),
        folder,
        PartitionFolders.DEFAULT_PARTITION);
  }
}
