package dev.writepath.format.parquet.read;

import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.InputErrors;
import dev.writepath.format.Schemas;
import dev.writepath.format.WatchedFileSystem;
import dev.writepath.format.parquet.page.PagePool;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.store.IoCallable;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.format.converter.ParquetMetadataConverter;
import org.apache.parquet.hadoop.BadConfigurationException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.FileMetaData;
import org.jspecify.annotations.Nullable;

/** An open Parquet file. Used by one thread. */
public final class ParquetInput implements Closeable {
  /** The most that waits for the next page or row group. */
  private static final long IDLE_PAGE_BYTES = 32 << 20;

  private final FileSplit split;
  private final Decompressors decompressors;
  private final WatchedFile file;
  private final ParquetFileReader reader;
  private final ParquetToSparkSchemaConverter types;

  /** Opens the split's file, and reads its footer. */
  public ParquetInput(FileSplit split, ReadOptions options, Configuration conf) throws IOException {
    this.split = split;
    file = new WatchedFile(split, new WatchedFileSystem(split.path().getFileSystem(conf)));
    PagePool pool = new PagePool(Math.min(IDLE_PAGE_BYTES, Runtime.getRuntime().maxMemory() / 32));
    decompressors = new Decompressors(conf, pool);
    ParquetReadOptions.Builder readOptions =
        ParquetReadOptions.builder(new HadoopParquetConfiguration(conf))
            .usePageChecksumVerification(true)
            .withUseHadoopVectoredIo(false)
            .withAllocator(pool)
            .withCodecFactory(decompressors);
    reader = decode(() -> open(readOptions));
    try {
      FileMetaData footer = reader.getFileMetaData();
      types =
          decode(
              () ->
                  new ParquetToSparkSchemaConverter(
                      options,
                      split.path(),
                      FooterIntervals.of(footer),
                      ArrowDurations.of(footer)));
    } catch (IOException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  /** The file's columns at every depth, with no type for the scalars. */
  public StructType outline() throws IOException {
    return decode(() -> (StructType) stored().outline());
  }

  /**
   * The durations and times of day that {@code wanted} takes as plain numbers, with their units.
   */
  public Map<String, TimeUnit> countedIn(StructType wanted) throws IOException {
    return decode(
        () -> {
          Assemblers assemblers = newAssemblers();
          var unused = assemblers.fields(stored(), wanted, Assemblers.NULLS);
          return assemblers.counted();
        });
  }

  /** The file's own schema. */
  public StructType schema() throws IOException {
    StructType schema = decode(() -> types.convert(stored(), null));
    // Reading finds columns by name, which fails if two share one.
    check(schema);
    return schema;
  }

  /** Throws a {@link WriteException} unless the file can be read as {@code wanted}. */
  public void check(StructType wanted) throws IOException {
    StructType found = decode(() -> types.convert(storedAs(wanted), wanted));
    Schemas.checkDeclared(found, wanted, /* caseSensitive= */ true, split.path());
  }

  /** Where each row group begins. It belongs to the split that has that offset. */
  public List<Long> rowGroupStarts() throws IOException {
    return decode(() -> reader.getRowGroups().stream().map(BlockMetaData::getStartingPos).toList());
  }

  /** The rows of the split. Closing them closes this file. */
  public BatchReader read(StructType wanted) throws IOException {
    check(wanted);
    return decode(
        () -> {
          Assemblers assemblers = newAssemblers();
          IntFunction<Assembler> absent =
              TableFile.from(split.options(), wanted)
                  .<IntFunction<Assembler>>map(table -> table::absent)
                  .orElse(Assemblers.NULLS);
          List<Assembler> columns = assemblers.fields(storedAs(wanted), wanted, absent);
          RowGroups groups = new RowGroups(reader, split, assemblers.leaves(), decompressors);
          return new ParquetBatchReader(this, groups, columns, wanted);
        });
  }

  @Override
  public void close() throws IOException {
    reader.close();
  }

  /** Runs code that trusts the file's contents, and blames the file for whatever it throws. */
  <T extends @Nullable Object> T decode(IoCallable<T> code) throws IOException {
    try {
      return code.call();
    } catch (WriteException e) {
      throw InputErrors.naming(split.path(), e);
    } catch (BadConfigurationException e) {
      throw Condition.CODEC_NOT_AVAILABLE.error(
          e,
          "Cannot decompress %s: %s. Add the codec's library with --jars.",
          split.path(),
          e.getMessage());
    } catch (IOException | RuntimeException e) {
      file.store().rethrowFailure();
      throw Condition.MALFORMED_RECORD_IN_PARSING.error(
          e,
          "%s is damaged, cut short, encrypted or not Parquet (%s). Replace it with a whole copy, "
              + "or leave it out of the input.",
          split.path(),
          e.getMessage() == null ? e : e.getMessage());
    }
  }

  /** pandas gives an empty DataFrame a row group without columns, on which parquet-java fails. */
  private ParquetFileReader open(ParquetReadOptions.Builder options) throws IOException {
    try {
      return ParquetFileReader.open(file, options.build());
    } catch (IndexOutOfBoundsException e) {
      options.withMetadataFilter(ParquetMetadataConverter.SKIP_ROW_GROUPS);
      ParquetFileReader empty = ParquetFileReader.open(file, options.build());
      if (empty.getFileMetaData().getSchema().getFieldCount() == 0) {
        return empty;
      }
      empty.close();
      throw e;
    }
  }

  private Assemblers newAssemblers() {
    return new Assemblers(
        types, new ValueDecoders(types, reader.getFileMetaData().getKeyValueMetaData()));
  }

  private StoredColumn.Struct storedAs(StructType wanted) {
    return TableFile.from(split.options(), wanted)
        .map(table -> table.rename(stored(), split.path()))
        .orElseGet(this::stored);
  }

  private StoredColumn.Struct stored() {
    return ParquetFileSchema.of(reader.getFileMetaData().getSchema());
  }
}
