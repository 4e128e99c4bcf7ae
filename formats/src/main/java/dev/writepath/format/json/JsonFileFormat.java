package dev.writepath.format.json;

import dev.writepath.data.StructType;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.print.OutputCodec;
import dev.writepath.format.print.PrintingWriterFactory;
import dev.writepath.format.print.TextOptions;
import dev.writepath.format.value.print.PrintFormats;
import dev.writepath.job.Settings;
import java.util.Set;
import java.util.TreeSet;

/** The format {@code json}: one object per row. */
public final class JsonFileFormat implements FileFormat {
  @Override
  public OutputWriterFactory prepareWrite(StructType schema, FormatContext context) {
    JsonWriteOptions options = JsonWriteOptions.of(schema, context);
    return new PrintingWriterFactory(
        "json",
        OutputCodec.of(context.options().find(OutputCodec.OPTION), context.conf()),
        TextOptions.charset(context),
        context.settings().get(Settings.LOSSLESS),
        out -> new JacksonGenerator(schema, options, out));
  }

  @Override
  public Set<String> optionNames() {
    Set<String> names = new TreeSet<>(JsonWriteOptions.NAMES);
    names.addAll(PrintFormats.OPTION_NAMES);
    names.addAll(TextOptions.NAMES);
    return names;
  }
}
