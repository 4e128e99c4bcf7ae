package dev.writepath.format.parquet.read;

import dev.writepath.data.Field;
import dev.writepath.format.parquet.read.StoredColumn.Member;
import dev.writepath.format.parquet.read.StoredColumn.Struct;
import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.util.Optional;
import org.apache.hadoop.fs.Path;

/** Decides which stored column holds a wanted one, at any depth: the one of the same name. */
record ColumnMatcher(boolean caseSensitive, Path file) {
  Optional<StoredColumn> find(Struct parent, Field wanted) {
    Member found = null;
    for (Member member : parent.members()) {
      String name = member.name();
      if (caseSensitive ? name.equals(wanted.name()) : name.equalsIgnoreCase(wanted.name())) {
        if (found != null) {
          throw new WriteException(
              Condition.COLUMN_ALREADY_EXISTS,
              ("%s has both a column %s and a column %s. If they differ in case, set "
                      + "spark.sql.caseSensitive to true.")
                  .formatted(file, found.name(), name));
        }
        found = member;
      }
    }
    return Optional.ofNullable(found).map(Member::column);
  }
}
