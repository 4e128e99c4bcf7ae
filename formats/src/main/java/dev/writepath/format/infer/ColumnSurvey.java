package dev.writepath.format.infer;

import dev.writepath.data.ColumnBatch;
import dev.writepath.data.DataType;
import dev.writepath.data.Field;
import dev.writepath.data.ScalarType;
import dev.writepath.data.StructType;
import dev.writepath.format.BatchReader;
import dev.writepath.format.FileSource;
import dev.writepath.format.FileSplit;
import dev.writepath.format.FormatContext;
import dev.writepath.format.Inspection;
import dev.writepath.format.PreferredTypes;
import dev.writepath.format.TypeSurvey;
import dev.writepath.format.value.parse.ValueFormats;
import dev.writepath.job.Options;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** Surveys a format that gives each column as text. */
public final class ColumnSurvey implements TypeSurvey {
  /** Spark's option. Without inference, every column whose type is not fixed is text. */
  public static final Setting<Boolean> INFER_SCHEMA = Setting.flag("inferSchema", true);

  private static final StructType NO_COLUMNS = StructType.of();

  private final FileSource source;
  private final StructType columns;
  private final Configuration conf;
  private final boolean caseSensitive;
  private final List<ColumnEvidence> evidence = new ArrayList<>();

  /**
   * @param source whose readers are {@link FieldReader}s
   * @param columns all of type {@code STRING}
   * @param fixed the columns whose type the user gave; only their spelling is inferred
   */
  public ColumnSurvey(
      FileSource source, StructType columns, StructType fixed, FormatContext context) {
    this.source = source;
    this.columns = columns;
    conf = context.conf();
    Options options = context.options();
    ValueFormats formats = ValueFormats.of(options, context.settings());
    caseSensitive = context.settings().get(Settings.CASE_SENSITIVE);
    boolean findsNullWords = options.find("nullValue").isEmpty();
    Optional<DataType> otherwise =
        options.get(INFER_SCHEMA) ? Optional.empty() : Optional.of(ScalarType.STRING);
    for (String name : columns.names()) {
      OptionalInt index = fixed.indexOf(name, caseSensitive);
      Optional<DataType> type =
          index.isPresent() ? Optional.of(fixed.field(index.getAsInt()).type()) : otherwise;
      evidence.add(
          new ColumnEvidence(type, formats, formats.forColumn(name).notation(), findsNullWords));
    }
  }

  @Override
  public BatchReader read(FileSplit split, FormatContext context) throws IOException {
    // An empty field is null in any typed column, whatever it is made to say in a column of text.
    Options options = context.options().with("emptyValue", "");
    FormatContext asText =
        new FormatContext(options, context.settings(), context.conf(), context.badRows());
    return new SurveyingReader(
        split.path().toString(), source.open(split, columns, asText), /* converts= */ false);
  }

  @Override
  public BatchReader read(FileSplit split, StructType schema, FormatContext context)
      throws IOException {
    return new SurveyingReader(
        split.path().toString(), source.open(split, schema, context), /* converts= */ true);
  }

  @Override
  public byte[] save() {
    ByteBuffer saved =
        ByteBuffer.allocate(evidence.stream().mapToInt(ColumnEvidence::savedBytes).sum());
    evidence.forEach(column -> column.save(saved));
    return saved.array();
  }

  @Override
  public void merge(byte[] saved) {
    ByteBuffer buffer = ByteBuffer.wrap(saved);
    evidence.forEach(column -> column.merge(buffer));
  }

  @Override
  public Inspection conclude(Inspection inspected, PreferredTypes preferred) throws IOException {
    StructType types = preferred.forColumns(columns);
    OutlierWarnings outliers = new OutlierWarnings();
    InferredSchema findings = new InferredSchema();
    for (int i = 0; i < columns.size(); i++) {
      Field column = columns.field(i);
      ColumnEvidence values = evidence.get(i);
      Optional<DataType> type = types.find(column.name(), caseSensitive).map(Field::type);
      Finding finding = type.map(values::conclude).orElseGet(values::conclude);
      findings.add(column.name(), finding);
      if (!type.equals(Optional.of(finding.type()))) {
        values.outliers().ifPresent(few -> outliers.add(column, few));
      }
    }
    return findings.applyTo(inspected, outliers.word(inspected.files(), conf));
  }

  private final class SurveyingReader implements BatchReader, FieldReader.Observer {
    private final String file;
    private final BatchReader rows;
    private final FieldReader fields;
    private final boolean converts;

    SurveyingReader(String file, BatchReader rows, boolean converts) {
      this.converts = converts;
      this.file = file;
      this.rows = rows;
      fields = (FieldReader) rows;
    }

    @Override
    public @Nullable ColumnBatch next() throws IOException {
      if (converts) {
        ColumnBatch batch = rows.next();
        if (batch != null) {
          fields.showLast(this);
        }
        return batch;
      }
      int count = fields.showNext(this);
      return count == 0 ? null : new ColumnBatch(NO_COLUMNS, List.of(), count);
    }

    @Override
    public boolean wants(int column) {
      return evidence.get(column).isOpen();
    }

    @Override
    public void observe(int column, byte[] text, int[] bounds, int count) {
      Origin origin =
          new Origin(file, fields.isCommaSeparated(), at -> fields.rowOffset(column, at));
      evidence.get(column).add(text, bounds, count, origin);
    }

    @Override
    public long bytesRead() {
      return rows.bytesRead();
    }

    @Override
    public void close() throws IOException {
      rows.close();
    }
  }
}
