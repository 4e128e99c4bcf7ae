package dev.writepath.driver.input;

import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Formats;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.hadoop.conf.Configuration;

/** Plans the reading of a request's files. Changes nothing. */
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
    InspectedInput input = InspectedInput.of(request, listing, context, warn);
    FileSource source = Formats.source(input.scan().format());
    SplitPacker packer = new SplitPacker(input.files(), settings, slots);
    List<FileSplit> splits = new ArrayList<>();
    for (FileSplit file : input.files()) {
      splits.addAll(source.split(file, packer.maxSplitBytes(), context));
    }
    return new Input(input.scan(), packer.pack(splits), listing.sources());
  }
}
