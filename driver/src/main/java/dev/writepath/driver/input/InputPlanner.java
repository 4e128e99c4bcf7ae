package dev.writepath.driver.input;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.driver.catalog.Table;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Formats;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteException;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;

/** Plans the reading of a request's files, or of its table. Changes nothing. */
public final class InputPlanner {
  private InputPlanner() {}

  /**
   * Plans the input of {@code request}.
   *
   * @param slots how many tasks can run at once, which bounds the size of a split
   */
  public static Input plan(
      WriteRequest request, Settings settings, Configuration conf, int slots, Consumer<String> warn)
      throws IOException {
    Optional<Identifier> table = tableOf(request);
    if (table.isPresent()) {
      return plan(Tables.read(table.get(), settings, conf, Table::newScan), settings, conf, slots);
    }
    FormatContext context = new FormatContext(request.inputOptions(), settings, conf);
    InputListing listing = InputListing.of(request.inputs(), context, warn);
    return plan(request, listing, settings, conf, slots, warn);
  }

  /** Plans the reading of {@code listing}, in place of all that the request's inputs hold. */
  public static Input plan(
      WriteRequest request,
      InputListing listing,
      Settings settings,
      Configuration conf,
      int slots,
      Consumer<String> warn)
      throws IOException {
    FormatContext context = new FormatContext(request.inputOptions(), settings, conf);
    return pack(
        InspectedInput.of(request, listing, context, warn), listing.sources(), context, slots);
  }

  /** Plans the reading of a table's files, as plain Parquet splits. */
  public static Input plan(Scan scan, Settings settings, Configuration conf, int slots)
      throws IOException {
    List<Path> sources =
        Stream.concat(Stream.of(scan.location()), scan.files().stream().map(FileSplit::path))
            .toList();
    return pack(
        Tables.inspect(scan), sources, new FormatContext(Options.NONE, settings, conf), slots);
  }

  /**
   * The table that {@code request} reads, if it reads one.
   *
   * @throws WriteException if it also says things that apply only to files
   */
  public static Optional<Identifier> tableOf(WriteRequest request) {
    if (request.inputs().stream().noneMatch(Identifier::isTable)) {
      return Optional.empty();
    }
    if (request.inputs().size() > 1) {
      throw new WriteException(
          Condition.UNSUPPORTED_FEATURE,
          "A table has to be the only input of a write. Append the others in writes of their own.");
    }
    if (request.schema().isPresent()
        || request.inputFormat().isPresent()
        || !request.inputOptions().equals(Options.NONE)) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT,
          "A table says itself how it is read. Leave out --schema, --input-format and --input-option.");
    }
    return Optional.of(Identifier.parse(request.inputs().get(0)));
  }

  private static Input pack(
      InspectedInput input, List<Path> sources, FormatContext context, int slots)
      throws IOException {
    FileSource source = Formats.source(input.scan().format());
    SplitPacker packer = new SplitPacker(input.files(), context.settings(), slots);
    List<FileSplit> splits = new ArrayList<>();
    for (FileSplit file : input.files()) {
      splits.addAll(source.split(file, packer.maxSplitBytes(), context));
    }
    return new Input(input.scan(), packer.pack(splits), sources);
  }
}
