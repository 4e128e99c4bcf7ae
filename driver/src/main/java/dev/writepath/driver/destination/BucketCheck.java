package dev.writepath.driver.destination;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.ColumnVector;
import dev.writepath.data.FixedVector;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.WriteException;
import dev.writepath.layout.Buckets;
import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.hadoop.fs.FileStatus;

/**
 * Refuses a write whose buckets are not those of its folder. Spark has them in its metastore. Here
 * the files tell: each one's name has its bucket, and every row in it must hash to that.
 *
 * @param columns those that the new files hold
 * @param context has the options of the write
 */
record BucketCheck(FileSample sample, StructType columns, FormatContext context) {
  private static final Pattern BUCKET = Pattern.compile("_(\\d{5,9})\\.c\\d{3,}");

  private static final int NONE = -1;

  void check(Optional<Buckets> buckets) throws IOException {
    List<FileStatus> files = sample.files().stream().filter(file -> file.getLen() > 0).toList();
    Optional<FileStatus> unbucketed =
        files.stream().filter(file -> bucketOf(file) == NONE).findFirst();
    if (buckets.isEmpty()) {
      if (!files.isEmpty() && unbucketed.isEmpty()) {
        throw refusal("its files are in buckets, and this write has none.");
      }
      return;
    }
    if (unbucketed.isPresent() && FolderContents.formatOf(unbucketed.get(), context).isPresent()) {
      throw Mismatch.of(
          sample.folder(),
          "its file %s is in no bucket. Leave out --buckets and --bucket-by, or write to another folder."
              .formatted(unbucketed.get().getPath().getName()));
    }
    // The highest bucket comes first, since it alone may show that there are more.
    Map<Integer, FileStatus> largest = new TreeMap<>(Comparator.reverseOrder());
    for (FileStatus file : files) {
      largest.merge(
          bucketOf(file), file, (one, other) -> other.getLen() > one.getLen() ? other : one);
    }
    largest.remove(NONE);
    for (FileStatus file : largest.values().stream().limit(FileSample.FILES_READ).toList()) {
      if (bucketOf(file) >= buckets.get().count() || !firstRowsBelongIn(file, buckets.get())) {
        throw refusal(
            "its file %s has rows that %d buckets by %s would put elsewhere."
                .formatted(
                    file.getPath().getName(),
                    buckets.get().count(),
                    columns.select(buckets.get().columns()).ddl()));
      }
    }
  }

  private boolean firstRowsBelongIn(FileStatus file, Buckets buckets) throws IOException {
    Optional<String> format = FolderContents.formatOf(file, context);
    if (format.isEmpty()) {
      return true;
    }
    // CSV may have no names to pick columns by.
    boolean picks = !format.get().equals("csv");
    StructType read = picks ? columns.select(buckets.columns()) : columns;
    List<Integer> hashed =
        picks ? IntStream.range(0, read.size()).boxed().toList() : buckets.columns();
    FileSource source = Formats.source(format.get());
    FormatContext reading = FolderContents.forReading(context);
    try {
      FileSplit split = source.inspect(List.of(file), Optional.of(read), reading).files().get(0);
      try (BatchReader reader = source.open(split, read, reading.with(split.options()))) {
        ColumnBatch rows = reader.next();
        FixedVector ids = (FixedVector) ColumnVector.of(ScalarType.INT);
        if (rows != null) {
          new Buckets(buckets.count(), hashed, List.of()).assign(rows, ids);
        }
        int own = bucketOf(file);
        return IntStream.range(0, ids.size()).allMatch(row -> ids.getLong(row) == own);
      }
    } catch (WriteException e) {
      throw refusal("its rows cannot be hashed as this write's are. " + e.getMessage());
    }
  }

  private static int bucketOf(FileStatus file) {
    Matcher bucket = BUCKET.matcher(file.getPath().getName());
    return bucket.find() ? Integer.parseInt(bucket.group(1)) : NONE;
  }

  private WriteException refusal(String problem) {
    return Mismatch.of(
        sample.folder(),
        problem
            + " Give the --buckets and --bucket-by that it was written with, or write to another folder.");
  }
}
