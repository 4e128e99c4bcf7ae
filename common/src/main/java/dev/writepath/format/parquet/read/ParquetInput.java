package dev.writepath.format.parquet.read;

import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.Schemas;
import dev.writepath.format.WatchedFileSystem;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.store.IoCallable;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.conf.HadoopParquetConfiguration;
import org.apache.parquet.hadoop.BadConfigurationException;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** An open Parquet file. Used by one thread. */
public final class ParquetInput implements Closeable {
  private final FileSplit split;
  private final ReadOptions options;
  private final WatchedFile file;
  private final ParquetFileReader reader;
  private final ParquetToSparkSchemaConverter types;

  /** Opens the split's file, and reads its footer. */
  public ParquetInput(FileSplit split, ReadOptions options, Configuration conf) throws IOException {
    this.split = split;
    this.options = options;
    file = new WatchedFile(split, new WatchedFileSystem(split.path().getFileSystem(conf)));
    ParquetReadOptions readOptions =
        ParquetReadOptions.builder(new HadoopParquetConfiguration(conf))
            .usePageChecksumVerification(true)
            .withUseHadoopVectoredIo(false)
            .build();
    reader = decode(() -> ParquetFileReader.open(file, readOptions));
    try {
      types =
          new ParquetToSparkSchemaConverter(
              options, split.path(), decode(() -> FooterIntervals.of(reader.getFileMetaData())));
    } catch (IOException | RuntimeException e) {
      reader.close();
      throw e;
    }
  }

  /** The names of the top-level columns, whatever their types. */
  public List<String> columnNames() {
    return reader.getFileMetaData().getSchema().getFields().stream().map(Type::getName).toList();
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
    Map<String, String> footerKeys = reader.getFileMetaData().getKeyValueMetaData();
    return decode(
        () -> {
          Assemblers assemblers =
              new Assemblers(types, new ValueDecoders(split.path(), options, footerKeys));
          IntFunction<Assembler> absent =
              TableFile.from(split.options(), wanted)
                  .<IntFunction<Assembler>>map(table -> table::absent)
                  .orElse(Assemblers.NULLS);
          List<Assembler> columns = assemblers.fields(storedAs(wanted), wanted, absent);
          RowGroups groups = new RowGroups(reader, split, assemblers.leaves());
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
      throw e;
    } catch (BadConfigurationException e) {
      throw new WriteException(
          Condition.CODEC_NOT_AVAILABLE,
          "Cannot decompress %s: %s. Add the codec's library with --jars."
              .formatted(split.path(), e.getMessage()),
          e);
    } catch (IOException | RuntimeException e) {
      file.store().rethrowFailure();
      throw new WriteException(
          Condition.MALFORMED_RECORD_IN_PARSING,
          ("%s is damaged, cut short, encrypted or not Parquet (%s). Replace it with a whole copy, "
                  + "or leave it out of the input.")
              .formatted(split.path(), e.getMessage() == null ? e : e.getMessage()),
          e);
    }
  }

  private StoredColumn.Struct storedAs(StructType wanted) {
    return TableFile.from(split.options(), wanted)
        .map(table -> table.rename(stored(), split.path()))
        .orElseGet(this::stored);
  }

  private StoredColumn.Struct stored() {
    return StoredSchema.of(reader.getFileMetaData().getSchema());
  }
}
