package dev.writepath.driver.input;

import dev.writepath.data.ColumnBatch;
import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Scan;
import dev.writepath.driver.catalog.Table;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FileVersion;
import dev.writepath.format.FormatContext;
import dev.writepath.format.infer.PreferredTypes;
import dev.writepath.format.json.JsonLines;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Prints the rows that a reader sees, in this process and in the order of their files. */
public final class RowPrinter {
  private RowPrinter() {}

  private record InThisProcess(
      Settings settings, Configuration conf, int slots, Consumer<String> warnings)
      implements InputHost {
    @Override
    public void warn(String message) {
      warnings.accept(message);
    }
  }

  /** Prints at most {@code limit} rows of {@code request}'s input as JSON Lines. */
  public static void print(
      WriteRequest request,
      FormatContext context,
      long limit,
      OutputStream out,
      Consumer<String> warn)
      throws IOException {
    Optional<Identifier> table = InputPlanner.tableOf(request);
    if (table.isPresent()) {
      Scan scan = Tables.read(table.get(), context.settings(), context.conf(), Table::newScan);
      print(Tables.inspect(scan), context, limit, out);
      return;
    }
    InputListing listing = InputListing.of(request.inputs(), context, warn);
    if (listing.files().stream().allMatch(file -> file.getLen() == 0)) {
      return;
    }
    InputVersions versions = new InputVersions(listing.files(), context.conf());
    InputHost host = new InThisProcess(context.settings(), context.conf(), 1, warn);
    print(
        versions.explaining(
            () -> InspectedInput.of(request, listing, versions, PreferredTypes.NONE, host)),
        context,
        limit,
        out);
  }

  /** Likewise, for the rows that a table had at one of its snapshots. */
  public static void printSnapshot(
      Identifier name, long snapshotId, FormatContext context, long limit, OutputStream out)
      throws IOException {
    Scan scan =
        Tables.read(name, context.settings(), context.conf(), table -> table.newScan(snapshotId));
    print(Tables.inspect(scan), context, limit, out);
  }

  private static void print(
      InspectedInput input, FormatContext context, long limit, OutputStream out)
      throws IOException {
    JsonLines lines =
        new JsonLines(input.scan().schema(), out, context.settings().get(Settings.TIME_ZONE));
    long left = limit;
    for (Iterator<FileSplit> files = input.files().iterator(); files.hasNext() && left > 0; ) {
      FileSplit file = files.next();
      FormatContext own = new FormatContext(file.options(), context.settings(), context.conf());
      try (BatchReader reader = input.scan().open(file, own)) {
        left -= print(reader, left, lines);
      } catch (IOException | RuntimeException e) {
        FileVersion.explain(e, file, context.conf());
        throw e;
      } finally {
        lines.flush();
      }
      FileVersion.requireUnchanged(file, context.conf());
    }
  }

  private static long print(BatchReader reader, long limit, JsonLines lines) throws IOException {
    long printed = 0;
    while (printed < limit) {
      ColumnBatch batch = reader.next();
      if (batch == null) {
        break;
      }
      int rows = (int) Math.min(batch.size(), limit - printed);
      lines.write(batch, 0, rows);
      printed += rows;
    }
    return printed;
  }
}
