package dev.writepath.format.registry;

import dev.writepath.format.FileFormat;
import dev.writepath.format.FileSource;
import dev.writepath.format.csv.CsvFileSource;
import dev.writepath.format.csv.write.CsvFileFormat;
import dev.writepath.format.json.JsonFileFormat;
import dev.writepath.format.json.JsonFileSource;
import dev.writepath.format.orc.OrcFileFormat;
import dev.writepath.format.orc.OrcFileSource;
import dev.writepath.format.parquet.ParquetFileFormat;
import dev.writepath.format.parquet.ParquetFileSource;
import dev.writepath.format.text.TextFileFormat;
import dev.writepath.format.text.TextFileSource;
import dev.writepath.job.Condition;
import java.util.Locale;

/** Finds a format by its short name, or by the name of its class. */
public final class Formats {
  private Formats() {}

  /** What reads the format of that name. */
  public static FileSource source(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "csv" -> new CsvFileSource();
      case "json" -> new JsonFileSource();
      case "text" -> new TextFileSource();
      case "parquet" -> new ParquetFileSource();
      case "orc" -> new OrcFileSource();
      default -> load(name, FileSource.class, "read", "csv, json, text, parquet, orc");
    };
  }

  /** What writes the format of that name. */
  public static FileFormat format(String name) {
    return switch (name.toLowerCase(Locale.ROOT)) {
      case "parquet" -> new ParquetFileFormat();
      case "orc" -> new OrcFileFormat();
      case "csv" -> new CsvFileFormat();
      case "json" -> new JsonFileFormat();
      case "text" -> new TextFileFormat();
      default -> load(name, FileFormat.class, "write", "parquet, orc, csv, json, text");
    };
  }

  private static <T> T load(String className, Class<T> type, String verb, String known) {
    try {
      ClassLoader loader = Thread.currentThread().getContextClassLoader();
      return Class.forName(className, true, loader).asSubclass(type).getConstructor().newInstance();
    } catch (ReflectiveOperationException | ClassCastException e) {
      throw Condition.DATA_SOURCE_NOT_FOUND.error(
          e, "Cannot %s the format '%s'. Choose from: %s.", verb, className, known);
    }
  }
}
