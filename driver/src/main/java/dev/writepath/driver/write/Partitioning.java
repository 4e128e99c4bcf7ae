package dev.writepath.driver.write;

import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.job.Condition;
import dev.writepath.layout.PartitionLevel;
import dev.writepath.layout.PartitionTransform;
import dev.writepath.proto.PartitionColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads the terms of {@code --partition-by} against the columns to write. */
final class Partitioning {
  private static final String FLAG = "--partition-by";

  private final Columns columns;
  private final boolean isTable;

  private Partitioning(Columns columns, boolean isTable) {
    this.columns = columns;
    this.isTable = isTable;
  }

  static List<PartitionLevel> ofFolder(List<String> terms, Columns columns) {
    List<PartitionLevel> levels = new Partitioning(columns, /* isTable= */ false).resolve(terms);
    columns.requireDistinct(levels.stream().map(PartitionLevel::name).toList(), FLAG);
    return levels;
  }

  static List<PartitionLevel> ofTable(List<String> terms, Columns columns) {
    return new Partitioning(columns, /* isTable= */ true).resolve(terms);
  }

  static PartitionColumn encode(PartitionLevel level) {
    return PartitionColumn.newBuilder()
        .setName(level.name())
        .setIndex(level.source().get(0))
        .addAllFields(level.source().subList(1, level.source().size()))
        .setTransform(level.transform().kind().name())
        .setArgument(level.transform().argument())
        .build();
  }

  private List<PartitionLevel> resolve(List<String> terms) {
    columns.requireDistinct(terms, FLAG);
    return terms.stream().map(this::resolve).toList();
  }

  private PartitionLevel resolve(String text) {
    PartitionTransform.Term term =
        isColumn(text)
            ? new PartitionTransform.Term(PartitionTransform.IDENTITY, text)
            : PartitionTransform.parse(text);
    PartitionLevel level =
        new PartitionLevel(term.partitionName(), term.transform(), find(term.column()));
    if (!isTable && level.isDerived()) {
      requireFitForFolder(term);
    }
    Field source = level.sourceIn(columns.schema());
    if (!term.transform().takes(source.type())) {
      throw Condition.INVALID_PARTITION_COLUMN_DATA_TYPE.error(
          "Cannot partition by %s: %s", text, misfit(term.transform(), source));
    }
    return level;
  }

  private void requireFitForFolder(PartitionTransform.Term term) {
    if (!term.transform().isOfTime()) {
      throw Condition.UNSUPPORTED_FEATURE.error(
          "Cannot partition a folder by %s: only a table records that for its readers. Write to table:NS.NAME%s.",
          term,
          term.transform().kind() == PartitionTransform.Kind.BUCKET
              ? ", or give --buckets %d --bucket-by %s"
                  .formatted(term.transform().argument(), term.column())
              : ", or partition by the whole value");
    }
    if (isColumn(term.partitionName())) {
      throw Condition.COLUMN_ALREADY_EXISTS.error(
          "Cannot partition by %1$s: its folders are named %2$s, and so is a column. Partition by that column, or give --drop %2$s or --rename %2$s=NEW.",
          term, term.partitionName());
    }
  }

  private static String misfit(PartitionTransform transform, Field source) {
    String type = source.type().sql();
    if (transform.equals(PartitionTransform.IDENTITY)) {
      return "a folder name cannot hold its type, %s. Choose another column.".formatted(type);
    }
    boolean mayBeTime = transform.isOfTime() && source.type() == ScalarType.STRING;
    return "%s is of type %s, which %s() does not take. Choose another column%s."
        .formatted(
            source.name(),
            type,
            transform.kind(),
            mayBeTime ? ", or give it the type TIMESTAMP with --column-type" : "");
  }

  private boolean isColumn(String name) {
    return columns.schema().indexOf(name, columns.caseSensitive()).isPresent();
  }

  private List<Integer> find(String name) {
    Optional<List<Integer>> nested =
        isTable && !isColumn(name) ? findField(name) : Optional.empty();
    return nested.orElseGet(
        () -> List.of(columns.indexOf(name, FLAG, Condition.UNRESOLVED_COLUMN)));
  }

  /** A field within structs, such as {@code event.at}. */
  private Optional<List<Integer>> findField(String path) {
    List<Integer> positions = new ArrayList<>();
    DataType type = columns.schema();
    for (String name : path.split("\\.", -1)) {
      if (!(type instanceof StructType struct)) {
        return Optional.empty();
      }
      OptionalInt index = struct.indexOf(name, columns.caseSensitive());
      if (index.isEmpty()) {
        return Optional.empty();
      }
      positions.add(index.getAsInt());
      type = struct.field(index.getAsInt()).type();
    }
    return Optional.of(positions);
  }
}
