package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Formats;
import dev.writepath.format.Inspection;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.proto.InputSpec;
import dev.writepath.proto.Split;
import dev.writepath.proto.TaskSpec;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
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
    return plan(
        request, InputListing.of(request.inputs(), context, warn), settings, conf, slots, warn);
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
    Optional<StructType> declared = request.schema().map(StructType::parse);
    String format = request.inputFormat().orElse("csv");
    FileSource source = Formats.source(format);
    FormatContext context = new FormatContext(request.inputOptions(), settings, conf);

    Inspection inspection = source.inspect(listing.files(), declared, context);
    inspection.warnings().forEach(warn);

    List<FileSplit> files = inspection.files().stream().filter(file -> file.length() > 0).toList();
    SplitPacker packer = new SplitPacker(files, settings, slots);
    List<FileSplit> splits = new ArrayList<>();
    for (FileSplit file : files) {
      splits.addAll(source.split(file, packer.maxSplitBytes(), context));
    }
    return new Input(
        inspection.schema(),
        InputSpec.newBuilder().setFormat(format).setSchema(inspection.schema().ddl()).build(),
        packer.pack(splits).stream().map(InputPlanner::task).toList(),
        listing.sources(),
        files.stream().mapToLong(FileSplit::length).sum());
  }

  private static TaskSpec task(List<FileSplit> splits) {
    TaskSpec.Builder task = TaskSpec.newBuilder();
    for (FileSplit split : splits) {
      task.addSplits(
          Split.newBuilder()
              .setPath(split.path().toString())
              .setFileLength(split.fileLength())
              .setStart(split.start())
              .setLength(split.length())
              .putAllOptions(split.options().asMap()));
    }
    return task.build();
  }
}
