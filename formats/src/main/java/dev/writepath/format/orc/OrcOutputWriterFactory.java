package dev.writepath.format.orc;

import dev.writepath.data.StructType;
import dev.writepath.event.Seam;
import dev.writepath.format.FormatContext;
import dev.writepath.format.OutputWriter;
import dev.writepath.format.OutputWriterFactory;
import dev.writepath.format.value.ValueLoss;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.TaskAttemptContext;
import org.apache.orc.CompressionKind;
import org.apache.orc.OrcFile;
import org.apache.orc.TypeDescription;

/** What the files of one job have in common. Thread-safe. */
final class OrcOutputWriterFactory implements OutputWriterFactory {

  private static final int STREAM_BUFFER_BYTES = 32 << 10;

  final StructType schema;

  private final OrcFile.WriterOptions options;
  private final boolean lossless;
  private final Set<String> warnedColumns = ConcurrentHashMap.newKeySet();

  OrcOutputWriterFactory(StructType schema, FormatContext context) {
    this.schema = schema;
    lossless = context.settings().get(Settings.LOSSLESS);
    TypeDescription description = OrcTypes.describe(schema);
    // Columns are numbered on first use, which must not be left to several tasks at once.
    description.getMaximumId();
    options = OrcOptions.of(description, context);
  }

  @Override
  public String fileExtension() {
    CompressionKind codec = options.getCompress();
    return codec == CompressionKind.NONE
        ? ".orc"
        : "." + codec.name().toLowerCase(Locale.ROOT) + ".orc";
  }

  @Override
  public OutputWriter newInstance(Path path, TaskAttemptContext context) throws IOException {
    FileSystem fileSystem = path.getFileSystem(context.getConfiguration());
    short replication = fileSystem.getDefaultReplication(path);
    FSDataOutputStream stream =
        fileSystem.create(
            path, /* overwrite= */ false, STREAM_BUFFER_BYTES, replication, options.getBlockSize());
    return new OrcOutputWriter(this, path, stream, options.clone());
  }

  /** Fails for a value that would not be read back as given, or warns once for each column. */
  void onChange(String column, Object given, Object readBack) {
    if (lossless) {
      boolean isSkippedDay =
          given.toString().startsWith("1582-10-") && !options.getProlepticGregorian();
      throw new ValueLoss(
              "ORC cannot hold %s, which would be read as %s. %s."
                  .formatted(
                      given,
                      readBack,
                      isSkippedDay
                          ? "Give --option orc.proleptic.gregorian=true, or write Parquet"
                          : "Write Parquet"))
          .in("the column " + column);
    }
    if (warnedColumns.add(column)) {
      Seam.warn(
          ("ORC cannot hold %s in the column %s. It is written as Spark writes it, and will be read"
                  + " as %s. Other values of the column may change too. Parquet keeps them all.")
              .formatted(given, column, readBack));
    }
  }
}
