package dev.writepath.format.parquet.read;

import dev.writepath.data.Field;
import dev.writepath.format.parquet.read.StoredColumn.Member;
import dev.writepath.format.parquet.read.StoredColumn.Struct;
import dev.writepath.job.Condition;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.hadoop.fs.Path;

/** Decides which stored column holds a wanted one, at any depth: the one of the same name. */
final class ColumnMatcher {
  private final Path file;
  private final Map<String, List<Member>> byName;

  ColumnMatcher(Struct parent, boolean caseSensitive, Path file) {
    this.file = file;
    byName = caseSensitive ? new HashMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Member member : parent.members()) {
      byName.computeIfAbsent(member.name(), name -> new ArrayList<>()).add(member);
    }
  }

  Optional<StoredColumn> find(Field wanted) {
    List<Member> found = byName.getOrDefault(wanted.name(), List.of());
    if (found.size() > 1) {
      throw Condition.COLUMN_ALREADY_EXISTS.error(
          "%s has both a column %s and a column %s. If they differ in case, set spark.sql.caseSensitive to true.",
          file, found.get(0).name(), found.get(1).name());
    }
    return found.stream().map(Member::column).findFirst();
  }
}
