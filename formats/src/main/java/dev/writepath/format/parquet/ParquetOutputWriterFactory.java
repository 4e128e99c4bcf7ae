package dev.writepath.format.parquet;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.parquet.page.ColumnChunkWriter;
import dev.writepath.format.parquet.page.FlatColumnWriter;
import dev.writepath.format.parquet.page.PageBuffer;
import dev.writepath.format.parquet.page.PageOptions;
import dev.writepath.format.parquet.shred.ShreddingColumnWriter;
import dev.writepath.format.parquet.shred.ValueEncoders;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ArrayBlockingQueue;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.page.PageWriter;
import org.apache.parquet.hadoop.ColumnChunkPageWriteStore;
import org.apache.parquet.schema.MessageType;
import org.jspecify.annotations.Nullable;

/** What the files of one job have in common, and the memory that they pass on. Thread-safe. */
final class ParquetOutputWriterFactory implements OutputWriterFactory {
  /** How one top-level column is written. */
  @FunctionalInterface
  interface ColumnPlan {
    /**
     * @param finished an earlier writer of this column and buffer, which may be used again
     */
    ColumnChunkWriter open(
        ColumnChunkPageWriteStore pages, PageBuffer buffer, @Nullable ColumnChunkWriter finished);
  }

  /** The most of the heap that pages wait in for their next use, as a divisor. */
  private static final int IDLE_PAGES_SHARE = 8;

  final ParquetOptions options;
  final MessageType schema;
  final List<ColumnPlan> columns;
  final Map<String, String> footerKeys;
  final PagePool pagePool = new PagePool(Runtime.getRuntime().maxMemory() / IDLE_PAGES_SHARE);

  /** Written and closed. A task that finishes many files at once leaves only a few. */
  final Queue<RowGroup> spareGroups =
      new ArrayBlockingQueue<>(Runtime.getRuntime().availableProcessors());

  ParquetOutputWriterFactory(StructType sparkSchema, MessageType schema, ParquetOptions options) {
    this.options = options;
    this.schema = schema;
    columns = sparkSchema.fields().stream().map(this::plan).toList();
    footerKeys = SparkFooter.of(sparkSchema, options);
  }

  @Override
  public String fileExtension() {
    return options.codec.name().getExtension() + ".parquet";
  }

  @Override
  public OutputWriter newInstance(Path path, TaskAttemptContext context) throws IOException {
    return new ParquetOutputWriter(this, new AbortableFile(path, context.getConfiguration()));
  }

  private ColumnPlan plan(Field field) {
    MessageType alone = new MessageType(schema.getName(), schema.getType(field.name()));
    ColumnDescriptor column = alone.getColumns().get(0);
    EncodingOptions encodings = new EncodingOptions(options);
    ValueEncoders encoders = new ValueEncoders(options.datetimeRebase, options.int96Rebase);
    if (field.type().isNested()
        || encodings.asksForMore(column)
        || encoders.rebases(field.type(), column.getPrimitiveType())) {
      ParquetProperties properties = encodings.properties(alone);
      return (pages, buffer, finished) ->
          new ShreddingColumnWriter(field.type(), alone, properties, encoders, pages);
    }
    PageOptions pageOptions = options.pageOptions(field.name());
    return (pages, buffer, finished) -> {
      PageWriter target = pages.getPageWriter(column);
      if (finished instanceof FlatColumnWriter writer) {
        writer.restart(target);
        return writer;
      }
      return new FlatColumnWriter(
          field.type(), column.getPrimitiveType(), pageOptions, target, buffer);
    };
  }
}
