package dev.writepath.driver.input;

import dev.writepath.data.StructType;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Formats;
import dev.writepath.format.Inspection;
import dev.writepath.job.WriteRequest;
import dev.writepath.layout.FileScan;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * An input whose format and columns are settled.
 *
 * @param files those that are not empty, whole and in listing order
 */
public record InspectedInput(FileScan scan, List<FileSplit> files) {
  public static InspectedInput of(
      WriteRequest request, InputListing listing, FormatContext context, Consumer<String> warn)
      throws IOException {
    Optional<StructType> declared = request.schema().map(StructType::parse);
    String format = request.inputFormat().orElseGet(() -> FormatDetection.of(listing.files()));
    FileSource source = Formats.source(format);
    context
        .options()
        .warnOfUnknown("input option", warn, source.optionNames(), InputListing.OPTION_NAMES);

    PartitionColumns partitions = new PartitionColumns(listing, context);
    Inspection inspection =
        source.inspect(listing.files(), declared.map(partitions::removeFrom), context);
    inspection.warnings().forEach(warn);
    return new InspectedInput(
        new FileScan(format, inspection.schema(), partitions.schema(declared, inspection.schema())),
        inspection.files().stream().filter(file -> file.length() > 0).toList());
  }
}
