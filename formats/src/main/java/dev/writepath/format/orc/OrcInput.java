package dev.writepath.format.orc;

import dev.writepath.format.FileSplit;
import dev.writepath.format.InputErrors;
import dev.writepath.format.WatchedFileSystem;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.WriteException;
import dev.writepath.store.IoCallable;
import java.io.Closeable;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.orc.OrcFile;
import org.apache.orc.OrcProto;
import org.apache.orc.Reader;
import org.apache.orc.RecordReader;
import org.apache.orc.StripeInformation;
import org.apache.orc.TypeDescription;

/**
 * An open ORC file. Tells damage to the file, which no retry cures, from a failure of the store.
 */
final class OrcInput implements Closeable {
  private final Path path;
  private final WatchedFileSystem store;
  private final OrcFile.ReaderOptions options;
  private final Reader reader;
  private final boolean proleptic;

  /** Reads the footer. */
  OrcInput(FileSplit file, Configuration conf) throws IOException {
    boolean prolepticByDefault = file.options().get(OrcFileSource.PROLEPTIC_BY_DEFAULT);
    path = file.path();
    store = new WatchedFileSystem(path.getFileSystem(conf));
    options = OrcFile.readerOptions(conf).filesystem(store).maxLength(file.fileLength());
    reader = decode(() -> OrcFile.createReader(path, options));
    boolean namesCalendar = reader.getFileTail().getFooter().hasCalendar();
    proleptic = reader.writerUsedProlepticGregorian() || (!namesCalendar && prolepticByDefault);
    // Ask for the file's own calendar, so that orc-core converts nothing and OrcCalendar does.
    options.convertToProlepticGregorian(reader.writerUsedProlepticGregorian());
  }

  Path path() {
    return path;
  }

  boolean isProleptic() {
    return proleptic;
  }

  TypeDescription description() {
    return reader.getSchema();
  }

  OrcFileSchema schema() {
    return new OrcFileSchema(path, description(), reader.getFileTail().getFooter().getTypesList());
  }

  List<StripeInformation> stripes() {
    return reader.getStripes();
  }

  /** About how much memory a row takes, going by the file's statistics. */
  long bytesPerRow() {
    long bytes = 0;
    for (OrcProto.ColumnStatistics column : reader.getFileTail().getFooter().getStatisticsList()) {
      bytes +=
          column.getNumberOfValues() * Long.BYTES
              + column.getStringStatistics().getSum()
              + column.getBinaryStatistics().getSum();
    }
    return Math.max(1, bytes / Math.max(1, reader.getNumberOfRows()));
  }

  /**
   * The rows of the stripes that begin in a split, with the top-level columns at {@code positions}.
   */
  RecordReader rows(FileSplit split, List<Integer> positions) throws IOException {
    boolean[] included = new boolean[description().getMaximumId() + 1];
    included[0] = true;
    for (int position : positions) {
      TypeDescription column = description().getChildren().get(position);
      Arrays.fill(included, column.getId(), column.getMaximumId() + 1, true);
    }
    Reader.Options request =
        reader
            .options()
            .range(split.start(), split.length())
            .include(included)
            .skipCorruptRecords(false)
            .useZeroCopy(false)
            // Match names ourselves: orc-core can confuse two names that have backquotes.
            .forcePositionalEvolution(true)
            .positionalEvolutionLevel(Integer.MAX_VALUE);
    return decode(() -> reader.rows(request));
  }

  /** Runs code that reads the file's contents, and explains its failure. */
  <T> T decode(IoCallable<T> body) throws IOException {
    try {
      return body.call();
    } catch (WriteException e) {
      throw InputErrors.naming(path, e);
    } catch (IOException | RuntimeException e) {
      store.rethrowFailure();
      throw Condition.MALFORMED_RECORD_IN_PARSING.error(
          e,
          "%s is damaged, cut short or not an ORC file (%s). Replace it, or leave it out of the input.",
          path,
          Failures.describe(e));
    }
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }
}
