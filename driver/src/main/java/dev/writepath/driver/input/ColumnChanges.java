package dev.writepath.driver.input;

import static java.util.Objects.requireNonNull;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.format.FileSplit;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.FileScan;
import dev.writepath.layout.Projection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A request's {@code --drop} and {@code --rename}. Both name the input's columns and apply at once,
 * so two columns can swap names, and one can take the name of another that is dropped.
 */
public final class ColumnChanges {
  private final List<String> drop;
  private final Map<String, String> rename;
  private final boolean caseSensitive;
  private final boolean readsTable;

  public ColumnChanges(WriteRequest request, Settings settings) {
    drop = request.drop();
    rename = request.rename();
    caseSensitive = settings.get(Settings.CASE_SENSITIVE);
    readsTable = request.inputs().stream().anyMatch(Identifier::isTable);
  }

  /**
   * The input with the columns that are to be written.
   *
   * @throws WriteException if a name is unknown or would come twice, or no column would be left
   */
  public Input applyTo(Input input) {
    if (isEmpty()) {
      return input;
    }
    return new Input(
        applyTo(input.scan(), input.splits().stream().flatMap(List::stream).toList()),
        applyTo(input.typing(), input.schema()),
        input.splits(),
        input.sources(),
        input.badRows());
  }

  /** As {@link #applyTo(Input)}, or empty if {@code declared} lacks a column that is named. */
  public Optional<StructType> applyToDeclared(StructType declared) {
    boolean hasAll =
        Stream.concat(drop.stream(), rename.keySet().stream())
            .allMatch(name -> declared.find(name, caseSensitive).isPresent());
    if (!hasAll) {
      return Optional.empty();
    }
    return Optional.of(project(declared).applyTo(declared));
  }

  /** A destination's types, under the names that the input has for its columns. */
  public PreferredTypes forInput(PreferredTypes destination) {
    if (isEmpty()) {
      return destination;
    }
    return columns -> {
      Projection kept = project(columns);
      StructType types = destination.forColumns(kept.applyTo(columns));
      List<Field> found = new ArrayList<>();
      for (int i = 0; i < kept.columns().size(); i++) {
        String own = columns.field(kept.columns().get(i)).name();
        types
            .find(kept.names().get(i), caseSensitive)
            .ifPresent(type -> found.add(new Field(own, type.type())));
      }
      return new StructType(found);
    };
  }

  /** The same text for the same changes, and an empty one for none. */
  public String describe() {
    return Stream.concat(
            drop.stream().sorted().distinct().map(name -> "--drop " + name),
            rename.entrySet().stream().map(names -> "--rename " + names))
        .collect(Collectors.joining(" "));
  }

  /** The name in the input of the column that is written as {@code name}, if there may be one. */
  Optional<String> sourceOf(String name) {
    boolean isGivenUp =
        Stream.concat(drop.stream(), rename.keySet().stream()).anyMatch(old -> isSame(old, name));
    return rename.entrySet().stream()
        .filter(names -> isSame(names.getValue(), name))
        .map(Map.Entry::getKey)
        .findFirst()
        .or(() -> isGivenUp ? Optional.empty() : Optional.of(name));
  }

  FileScan applyTo(FileScan scan, List<FileSplit> splits) {
    if (isEmpty()) {
      return scan;
    }
    check(scan.schema());
    FileScan read =
        new FileScan(scan.format(), columnsToRead(scan, splits), scan.partitionSchema());
    Map<String, String> names = newNames(scan.schema());
    return new FileScan(
        read.format(),
        read.fileSchema(),
        read.partitionSchema(),
        Optional.of(project(read.schema(), names)));
  }

  /** Leaves the dropped columns unread where it can. A table's splits list the ids of them all. */
  private StructType columnsToRead(FileScan scan, List<FileSplit> splits) {
    Set<String> kept = newNames(scan.schema()).keySet();
    List<Field> needed =
        scan.fileSchema().fields().stream().filter(column -> kept.contains(column.name())).toList();
    return splits.stream().allMatch(Formats.source(scan.format())::canSkipColumns)
            && !readsTable
            && !needed.isEmpty()
        ? new StructType(needed)
        : scan.fileSchema();
  }

  private Typing applyTo(Typing typing, StructType input) {
    Map<String, String> names = newNames(input);
    Set<String> untyped = new HashSet<>();
    Set<String> inferred = new HashSet<>();
    for (Field column : input.fields()) {
      String name = names.get(column.name());
      if (name == null) {
        continue;
      }
      if (typing.inferred().contains(column.name())) {
        inferred.add(name);
      }
      String old = column.quotedName();
      for (String path : typing.untyped()) {
        if (path.equals(old) || path.startsWith(old + ".")) {
          untyped.add(new Field(name, column.type()).quotedName() + path.substring(old.length()));
        }
      }
    }
    return new Typing(untyped, inferred, typing.sampled());
  }

  private Projection project(StructType input) {
    return project(input, newNames(input));
  }

  private static Projection project(StructType input, Map<String, String> names) {
    List<Integer> kept =
        IntStream.range(0, input.size())
            .filter(i -> names.containsKey(input.field(i).name()))
            .boxed()
            .toList();
    return new Projection(
        kept, kept.stream().map(i -> requireNonNull(names.get(input.field(i).name()))).toList());
  }

  /** From each column that stays to the name that it gets. Unknown names are passed over. */
  private Map<String, String> newNames(StructType input) {
    Map<String, String> names = new LinkedHashMap<>();
    input.names().forEach(name -> names.put(name, name));
    rename.forEach(
        (old, name) ->
            input.find(old, caseSensitive).ifPresent(column -> names.put(column.name(), name)));
    drop.forEach(
        old -> input.find(old, caseSensitive).ifPresent(column -> names.remove(column.name())));
    return names;
  }

  private void check(StructType input) {
    Set<String> changed = new HashSet<>();
    drop.forEach(name -> changed.add(require(name, "--drop", input)));
    rename.forEach(
        (old, name) -> {
          Condition.INVALID_ARGUMENT.throwIf(
              !changed.add(require(old, "--rename", input)),
              "--rename names '%s', which is dropped or renamed already. Name each column once.",
              old);
          Condition.INVALID_ARGUMENT.throwIf(
              name.isBlank(), "--rename gives '%s' no name. Give OLD=NEW, or use --drop.", old);
        });
    Map<String, String> names = newNames(input);
    Condition.INVALID_ARGUMENT.throwIf(
        names.isEmpty(),
        "--drop names every column: %s. Keep at least one.",
        String.join(", ", input.names()));
    Map<String, String> owners =
        caseSensitive ? new HashMap<>() : new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    names.forEach(
        (old, name) -> {
          String other = owners.put(name, old);
          if (other != null) {
            throw Condition.COLUMN_ALREADY_EXISTS.error(
                "The columns '%s' and '%s' would both be named '%s'. Choose another name, or drop or rename one.",
                other, old, name);
          }
        });
  }

  private String require(String name, String flag, StructType input) {
    return input
        .find(name, caseSensitive)
        .map(Field::name)
        .orElseThrow(
            () ->
                Condition.UNRESOLVED_COLUMN.error(
                    "%s names '%s', which is not a column of the input. Choose from: %s.",
                    flag, name, String.join(", ", input.names())));
  }

  private boolean isEmpty() {
    return drop.isEmpty() && rename.isEmpty();
  }

  private boolean isSame(String name, String other) {
    return caseSensitive ? name.equals(other) : name.equalsIgnoreCase(other);
  }
}
