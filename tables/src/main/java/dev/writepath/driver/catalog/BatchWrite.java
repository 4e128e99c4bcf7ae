package dev.writepath.driver.catalog;

import dev.writepath.commit.table.WrittenFile;
import dev.writepath.data.TableSchema;
import dev.writepath.layout.PartitionLevel;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.hadoop.fs.Path;

/** One write to a table within a transaction: what its files must be like, and their way in. */
public interface BatchWrite {
  /** What becomes of the rows that the table has. */
  enum Operation {
    /** There are none, and there must still be none at the commit. */
    CREATE,
    APPEND,
    OVERWRITE,
    /** Replaces the partitions that get new rows. */
    REPLACE_PARTITIONS
  }

  /**
   * In place of {@link #commit}: stages files that hold the same rows as {@code old}, which go.
   * Only a commit that has removed one of those, or deleted rows from it, conflicts with that.
   */
  void rewrite(Set<Path> old, List<WrittenFile> files);

  TableSchema schema();

  /** Outermost first, with their sources counted in the {@link #schema}. */
  List<PartitionLevel> partitions();

  /** The positions in the {@link #schema} of the columns that the partitions come from. */
  default List<Integer> partitionColumns() {
    return partitions().stream().map(level -> level.source().get(0)).toList();
  }

  /** The size that the table asks its files to have, if it does. */
  default OptionalLong targetFileSize() {
    return OptionalLong.empty();
  }

  /** Where new files go. */
  Path dataFolder();

  /**
   * Stages the files. From then on they are the transaction's, to publish or to remove.
   *
   * @param summary entries for the summary of the snapshot
   */
  void commit(List<WrittenFile> files, Map<String, String> summary);
}
