package dev.writepath.format.orc;

import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.DeclaredColumns;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.MergedSchema;
import dev.writepath.format.Schemas;
import dev.writepath.job.Condition;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.io.IOUtils;
import org.apache.orc.StripeInformation;

/** Reads ORC files, whose footers give the schema. */
public final class OrcFileSource implements FileSource {
  /** Matches top-level columns by position. The driver turns it on for Hive's nameless files. */
  static final Setting<Boolean> POSITIONAL = Setting.flag("orc.force.positional.evolution", false);

  /** Whether a file that does not name its calendar is Gregorian throughout. */
  static final Setting<Boolean> PROLEPTIC_BY_DEFAULT =
      Setting.flag("orc.proleptic.gregorian.default", false);

  /** Taken for Spark's sake. Schemas are merged either way, so that no column is lost. */
  private static final Setting<Boolean> MERGE_SCHEMA = Setting.flag("mergeSchema", true);

  @Override
  public Set<String> optionNames() {
    return Set.of(MERGE_SCHEMA.key(), POSITIONAL.key(), PROLEPTIC_BY_DEFAULT.key());
  }

  @Override
  public Inspection inspect(
      List<FileStatus> files, Optional<StructType> declared, FormatContext context)
      throws IOException {
    context.options().get(MERGE_SCHEMA);
    boolean caseSensitive = context.settings().get(Settings.CASE_SENSITIVE);
    MergedSchema merged = new MergedSchema(caseSensitive);
    DeclaredColumns columns = new DeclaredColumns(declared.orElse(StructType.of()), caseSensitive);
    List<FileSplit> readable = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    for (FileStatus file : files) {
      if (file.getLen() == 0) {
        warnings.add(
            "The ORC file %s has no bytes, and is taken to have no rows."
                .formatted(file.getPath()));
        continue;
      }
      FileSplit whole = FileSplit.whole(file, context.options());
      try (OrcInput input = new OrcInput(whole, context.conf())) {
        OrcFileSchema stored = input.schema();
        if (declared.isPresent()) {
          whole = settle(file, stored, declared.get(), context);
          boolean positional = whole.options().get(POSITIONAL);
          OrcFileSchema.Selection selected =
              input.decode(() -> stored.select(declared.get(), positional, caseSensitive));
          Schemas.checkDeclared(selected.type(), declared.get(), caseSensitive, file.getPath());
          columns.add(stored.outline(selected));
        } else {
          whole = FileSplit.whole(file, context.options().with(POSITIONAL.key(), "false"));
          merged.add(file.getPath(), input.decode(() -> stored.all(caseSensitive)));
        }
      }
      readable.add(whole);
    }
    if (declared.isPresent()) {
      return columns.toInspection(readable, warnings);
    }
    Inspection found = merged.toInspection(readable, warnings);
    if (found.schema().size() == 0) {
      throw Condition.UNABLE_TO_INFER_SCHEMA.error(
          "No ORC file of the input has a column%s. Give the columns with --schema.",
          files.isEmpty() ? "" : ": " + files.get(0).getPath() + " has none");
    }
    return found;
  }

  /** Every piece begins with a stripe, and a stripe belongs to the piece in which it begins. */
  @Override
  public List<FileSplit> split(FileSplit file, long maxBytes, FormatContext context)
      throws IOException {
    if (file.length() <= maxBytes) {
      return List.of(file);
    }
    List<FileSplit> pieces = new ArrayList<>();
    long start = 0;
    boolean hasStripe = false;
    try (OrcInput input = new OrcInput(file, context.conf())) {
      for (StripeInformation stripe : input.stripes()) {
        if (hasStripe && stripe.getOffset() + stripe.getLength() - start > maxBytes) {
          pieces.add(file.range(start, stripe.getOffset()));
          start = stripe.getOffset();
        }
        hasStripe = true;
      }
    }
    pieces.add(file.range(start, file.end()));
    return pieces;
  }

  @Override
  public boolean canSkipColumns(FileSplit split) {
    return !split.options().get(POSITIONAL);
  }

  @Override
  public BatchReader open(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    OrcInput input = new OrcInput(split, context.conf());
    try {
      return new OrcReader(input, split, schema, context.settings().get(Settings.CASE_SENSITIVE));
    } catch (IOException | RuntimeException e) {
      IOUtils.closeStream(input);
      throw e;
    }
  }

  private static FileSplit settle(
      FileStatus file, OrcFileSchema stored, StructType declared, FormatContext context) {
    Options options = context.options();
    boolean positional = options.get(POSITIONAL) || stored.isNamelessFor(declared);
    return FileSplit.whole(file, options.with(POSITIONAL.key(), Boolean.toString(positional)));
  }
}
