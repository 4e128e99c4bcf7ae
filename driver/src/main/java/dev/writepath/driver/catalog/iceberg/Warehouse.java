package dev.writepath.driver.catalog.iceberg;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.jdbc.PointerStore;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import dev.writepath.layout.TableFolders;
import dev.writepath.store.Folders;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.exceptions.ValidationException;

/** The committed state of a catalog: the folder for its tables, and the pointers into that. */
record Warehouse(Path root, PointerStore pointers, Configuration conf) {
  private static final Set<String> FOLDERS_OF_A_TABLE = Set.of("data", "metadata");

  Optional<TableMetadata> load(Identifier table) {
    return pointers.load(table).map(location -> read(table, location));
  }

  TableMetadata read(Identifier table, String location) {
    return TableFiles.explained(
        "read", table, () -> TableMetadataParser.read(new TableFiles(conf), location));
  }

  Path location(Identifier table) {
    return new Path(root, table.toString().replace('.', '/'));
  }

  /** The metadata of a table that does not exist yet. Nothing is written. */
  TableMetadata newTable(Identifier table, Schema schema, List<String> partitionBy) {
    // Recovering the outer table would take the inner one's files for its own leftovers.
    if (Stream.concat(table.namespace().stream(), Stream.of(table.name()))
        .skip(2)
        .anyMatch(FOLDERS_OF_A_TABLE::contains)) {
      throw new WriteException(
          Condition.INVALID_IDENTIFIER,
          "Cannot create %s: it would lie in the data or metadata folder of a table with a shorter name. Choose another name."
              .formatted(table));
    }
    requireFolderFree(table);
    return TableMetadata.newTableMetadata(
        schema, spec(table, schema, partitionBy), location(table).toString(), Map.of());
  }

  /**
   * Two tables in one folder would each take the other's files for leftovers. Metadata files alone
   * prove no table, since a creation that raced or was killed leaves some too.
   */
  private void requireFolderFree(Identifier table) {
    Path folder = location(table);
    try {
      FileSystem fs = folder.getFileSystem(conf);
      if (Folders.status(fs, folder).isEmpty()) {
        return;
      }
      TableFolders.requireNoForeignLog(fs, folder);
      Path metadata = Locations.real(new Path(folder, "metadata"));
      for (PointerStore.Foreign other : pointers.ofOtherCatalogs()) {
        Path file = new Path(other.metadataLocation());
        Path parent = file.makeQualified(fs.getUri(), folder).getParent();
        if (Locations.real(parent).equals(metadata)) {
          throw new WriteException(
              Condition.TABLE_OR_VIEW_ALREADY_EXISTS,
              "Cannot create %s: its folder %s is that of the table %s, which the database lists under the catalog name '%s'. This program sees only the name '%s'. Choose another table name or warehouse."
                  .formatted(
                      table,
                      Locations.show(folder),
                      other.table(),
                      other.catalog(),
                      IcebergCatalog.NAME));
        }
      }
    } catch (IOException e) {
      throw new WriteException(
          Condition.STORE_ERROR,
          "Cannot look at the folder of %s: %s.".formatted(table, Failures.describe(e)),
          e);
    }
  }

  static PartitionSpec spec(Identifier table, Schema schema, List<String> partitionBy) {
    try {
      PartitionSpec.Builder spec = PartitionSpec.builderFor(schema);
      partitionBy.forEach(spec::identity);
      return spec.build();
    } catch (IllegalArgumentException | ValidationException e) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT,
          "Cannot partition %s by %s: %s. Name columns of simple types, each once."
              .formatted(table, String.join(", ", partitionBy), e.getMessage()),
          e);
    }
  }
}
