package dev.writepath.format.parquet;

import java.io.IOException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.hadoop.util.HadoopInputFile;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.PrimitiveType;

/**
 * How a Parquet file stores its values, as far as a rewrite of it has to do the same.
 *
 * @param codec empty for a file without rows
 * @param timestampType a value of {@code spark.sql.parquet.outputTimestampType}, if it has such a
 *     column
 * @param unwritable a column that would be written back as another type, such as a UUID as text
 */
public record ParquetStorage(
    Optional<String> codec, Optional<String> timestampType, Optional<String> unwritable) {
  public static ParquetStorage of(FileStatus file, Configuration conf) throws IOException {
    ParquetMetadata footer;
    try (ParquetFileReader reader =
        ParquetFileReader.open(
            HadoopInputFile.fromStatus(file, conf), ParquetReadOptions.builder().build())) {
      footer = reader.getFooter();
    }
    List<PrimitiveType> types =
        footer.getFileMetaData().getSchema().getColumns().stream()
            .map(ColumnDescriptor::getPrimitiveType)
            .toList();
    return new ParquetStorage(
        footer.getBlocks().stream()
            .flatMap(block -> block.getColumns().stream())
            .map(chunk -> chunk.getCodec().name())
            .findFirst(),
        types.stream()
            .flatMap(type -> timestampType(type).stream())
            .min(Comparator.naturalOrder())
            .map(Enum::name),
        types.stream().filter(type -> !isWritable(type)).map(PrimitiveType::toString).findFirst());
  }

  private static Optional<ParquetOptions.TimestampType> timestampType(PrimitiveType type) {
    if (type.getLogicalTypeAnnotation()
            instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time
        && time.isAdjustedToUTC()) {
      return Optional.of(
          time.getUnit() == LogicalTypeAnnotation.TimeUnit.MILLIS
              ? ParquetOptions.TimestampType.TIMESTAMP_MILLIS
              : ParquetOptions.TimestampType.TIMESTAMP_MICROS);
    }
    return Optional.of(ParquetOptions.TimestampType.INT96)
        .filter(any -> type.getPrimitiveTypeName() == PrimitiveType.PrimitiveTypeName.INT96);
  }

  private static boolean isWritable(PrimitiveType type) {
    LogicalTypeAnnotation logical = type.getLogicalTypeAnnotation();
    if (logical instanceof LogicalTypeAnnotation.IntLogicalTypeAnnotation integer) {
      return integer.isSigned();
    }
    if (logical instanceof LogicalTypeAnnotation.TimestampLogicalTypeAnnotation time) {
      return time.getUnit() != LogicalTypeAnnotation.TimeUnit.NANOS;
    }
    return logical == null
        ? type.getPrimitiveTypeName() != PrimitiveType.PrimitiveTypeName.FIXED_LEN_BYTE_ARRAY
        : logical instanceof LogicalTypeAnnotation.StringLogicalTypeAnnotation
            || logical instanceof LogicalTypeAnnotation.DecimalLogicalTypeAnnotation
            || logical instanceof LogicalTypeAnnotation.DateLogicalTypeAnnotation
            || logical instanceof LogicalTypeAnnotation.UnknownLogicalTypeAnnotation;
  }
}
