package dev.writepath.it.table;

import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.catalog.TableIdentifier;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.data.parquet.GenericParquetWriter;
import org.apache.iceberg.expressions.Expression;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.jdbc.JdbcCatalog;
import org.apache.iceberg.parquet.Parquet;

/** A warehouse as Iceberg's own catalog, reader and writer see it. Tables are in {@code db}. */
final class StockIceberg implements Closeable {
  private final JdbcCatalog catalog = new JdbcCatalog();

  StockIceberg(Path warehouse) {
    catalog.setConf(new Configuration());
    catalog.initialize(
        "writepath",
        Map.of(
            "uri",
            "jdbc:sqlite:" + warehouse.resolve("catalog.db"),
            "warehouse",
            warehouse.toString()));
  }

  boolean has(String name) {
    return catalog.tableExists(TableIdentifier.of("db", name));
  }

  Table load(String name) {
    return catalog.loadTable(TableIdentifier.of("db", name));
  }

  Table create(String name, Schema schema, PartitionSpec spec) {
    return catalog.createTable(TableIdentifier.of("db", name), schema, spec);
  }

  List<Record> records(String name, Expression filter) throws IOException {
    List<Record> records = new ArrayList<>();
    try (CloseableIterable<Record> all = IcebergGenerics.read(load(name)).where(filter).build()) {
      all.forEach(records::add);
    }
    return records;
  }

  /** The rows in order, each with its values separated by {@code |}. */
  List<String> rows(String name) throws IOException {
    return records(name, Expressions.alwaysTrue()).stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(index -> String.valueOf(row.get(index)))
                    .collect(Collectors.joining("|")))
        .sorted()
        .toList();
  }

  /** The files that partitions and metrics leave to be read. */
  List<DataFile> files(String name, Expression filter) throws IOException {
    List<DataFile> files = new ArrayList<>();
    try (CloseableIterable<FileScanTask> tasks =
        load(name).newScan().includeColumnStats().filter(filter).planFiles()) {
      tasks.forEach(task -> files.add(task.file()));
    }
    return files;
  }

  /** Appends a row to a table without partitions. */
  static void append(Table table, Object... values) throws IOException {
    DataWriter<Record> writer =
        Parquet.writeData(table.io().newOutputFile(table.location() + "/data/" + UUID.randomUUID()))
            .forTable(table)
            .createWriterFunc(GenericParquetWriter::create)
            .build();
    try (writer) {
      writer.write(record(table.schema().asStruct(), values));
    }
    table.newAppend().appendFile(writer.toDataFile()).commit();
  }

  static Record record(org.apache.iceberg.types.Type struct, Object... values) {
    Record record = GenericRecord.create(struct.asStructType());
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  @Override
  public void close() {
    catalog.close();
  }
}
