package dev.writepath.format.parquet;

import dev.writepath.data.StructType;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.parquet.page.ColumnChunkWriter;
import dev.writepath.format.parquet.page.ColumnPageWriter;
import dev.writepath.format.parquet.page.LeafPath;
import dev.writepath.format.parquet.page.PageBuffer;
import dev.writepath.format.parquet.page.PageOptions;
import dev.writepath.format.parquet.page.PagePool;
import dev.writepath.format.parquet.page.Shredder;
import dev.writepath.format.parquet.shred.ValueByValueColumnWriter;
import dev.writepath.format.parquet.shred.ValueEncoders;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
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
import org.apache.parquet.schema.GroupType;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** What the files of one job have in common, and the memory that they pass on. Thread-safe. */
final class ParquetOutputWriterFactory implements OutputWriterFactory {
  /** How one leaf column is written. */
  @FunctionalInterface
  interface ColumnPlan {
    /**
     * @param finished an earlier writer of this column, buffer and shredder, which may be used
     *     again
     */
    ColumnChunkWriter open(
        ColumnChunkPageWriteStore pages,
        PageBuffer buffer,
        Shredder shredder,
        @Nullable ColumnChunkWriter finished);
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
    Iterator<ColumnDescriptor> stored = schema.getColumns().iterator();
    columns = new ArrayList<>();
    LeafPath.of(sparkSchema).forEach(leaf -> columns.add(plan(leaf, stored.next())));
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

  private ColumnPlan plan(LeafPath leaf, ColumnDescriptor column) {
    EncodingOptions encodings = new EncodingOptions(options, column);
    ValueEncoders encoders = new ValueEncoders(options.datetimeRebase, options.int96Rebase);
    if (encodings.asksForMore() || encoders.rebases(leaf.type(), column.getPrimitiveType())) {
      MessageType alone = new MessageType(schema.getName(), onlyLeaf(schema, column.getPath(), 0));
      ParquetProperties properties = encodings.properties();
      return (pages, buffer, shredder, finished) ->
          new ValueByValueColumnWriter(leaf, alone, properties, encoders, pages, shredder);
    }
    PageOptions pageOptions = encodings.pages();
    return (pages, buffer, shredder, finished) -> {
      PageWriter target = pages.getPageWriter(column);
      if (finished instanceof ColumnPageWriter writer) {
        writer.restart(target);
        return writer;
      }
      return new ColumnPageWriter(leaf, column, pageOptions, target, buffer, shredder);
    };
  }

  /** The field of {@code group} that leads to a leaf, without whatever does not. */
  private static Type onlyLeaf(GroupType group, String[] path, int depth) {
    Type field = group.getType(path[depth]);
    return field.isPrimitive()
        ? field
        : field.asGroupType().withNewFields(onlyLeaf(field.asGroupType(), path, depth + 1));
  }
}
