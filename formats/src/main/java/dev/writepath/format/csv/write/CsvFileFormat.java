package dev.writepath.format.csv.write;

import dev.writepath.data.Field;
import dev.writepath.data.StructType;
import dev.writepath.format.FileFormat;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.print.OutputCodec;
import dev.writepath.format.print.PrintingWriterFactory;
import dev.writepath.format.print.TextOptions;
import dev.writepath.format.value.print.PrintFormats;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/** The format {@code csv}. */
public final class CsvFileFormat implements FileFormat {
  private static final String CODEC = "codec";
  private static final Setting<String> EXTENSION =
      new Setting<>("extension", "csv", CsvFileFormat::parseExtension);

  @Override
  public OutputWriterFactory prepareWrite(StructType schema, FormatContext context) {
    schema.fields().forEach(CsvFileFormat::requireScalar);
    Options options = context.options();
    CsvWriteOptions csv = new CsvWriteOptions(options, context.settings());
    PrintFormats formats = PrintFormats.of(schema, options, context.settings());
    String extension = options.get(EXTENSION);
    OutputCodec codec =
        OutputCodec.of(
            options.find(OutputCodec.OPTION).or(() -> options.find(CODEC)), context.conf());
    return new PrintingWriterFactory(
        extension,
        extension.equals(EXTENSION.defaultText())
            ? codec
            : codec.orImpliedBy(extension, context.conf()),
        TextOptions.charset(context),
        context.settings().get(Settings.LOSSLESS),
        out -> CsvRowPrinter.start(schema, csv, formats, out));
  }

  @Override
  public Set<String> optionNames() {
    Set<String> names = new TreeSet<>(CsvWriteOptions.NAMES);
    names.addAll(PrintFormats.OPTION_NAMES);
    names.addAll(TextOptions.NAMES);
    names.addAll(List.of(CODEC, EXTENSION.key()));
    return names;
  }

  private static void requireScalar(Field field) {
    if (field.type().isNested()) {
      throw Condition.UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE.error(
          "CSV cannot hold the column %s of type %s. Use json, parquet or orc.",
          field.quotedName(), field.type().sql());
    }
  }

  private static String parseExtension(String text) {
    // Spark takes any three characters, but these two would make a path of the name.
    boolean isShort = text.length() == 3 && !text.contains("/") && !text.contains(":");
    if (!isShort && !text.chars().allMatch(Character::isLetter)) {
      throw new IllegalArgumentException("letters, such as tsv");
    }
    return text;
  }
}
