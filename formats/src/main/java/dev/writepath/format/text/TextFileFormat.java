package dev.writepath.format.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.print.OutputCodec;
import dev.writepath.format.print.PrintingWriterFactory;
import dev.writepath.format.print.TextOptions;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.util.Set;

/** The format {@code text}: the bytes of one string column, a line per row. */
public final class TextFileFormat implements FileFormat {
  @Override
  public OutputWriterFactory prepareWrite(StructType schema, FormatContext context) {
    requireOneString(schema);
    boolean isGiven = context.options().find(TextOptions.LINE_SEP.key()).isPresent();
    byte[] lineEnd = lineEnd(context.options(), isGiven);
    boolean lossless = context.settings().get(Settings.LOSSLESS);
    return new PrintingWriterFactory(
        "txt",
        OutputCodec.of(context.options().find(OutputCodec.OPTION), context.conf()),
        UTF_8,
        lossless,
        out -> new LinePrinter(out, lineEnd, isGiven, lossless));
  }

  @Override
  public Set<String> optionNames() {
    return Set.of(OutputCodec.OPTION, TextOptions.LINE_SEP.key(), TextOptions.ENCODING.key());
  }

  /** Spark applies the option {@code encoding} to a given line separator, and to nothing else. */
  private static byte[] lineEnd(Options options, boolean given) {
    return options
        .get(TextOptions.LINE_SEP)
        .getBytes(given ? options.get(TextOptions.ENCODING) : UTF_8);
  }

  private static void requireOneString(StructType schema) {
    for (Field field : schema.fields()) {
      if (field.type() != ScalarType.STRING) {
        throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
            "Text cannot hold the column %s of type %s. Read it as STRING, or use csv or json.",
            field.quotedName(), field.type().sql());
      }
    }
    if (schema.size() != 1) {
      throw Condition.INVALID_ARGUMENT.error(
          "Text holds exactly one column besides partition columns, not %d. Use csv or json.",
          schema.size());
    }
  }
}
