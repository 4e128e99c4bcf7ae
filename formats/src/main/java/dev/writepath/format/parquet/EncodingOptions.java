package dev.writepath.format.parquet;

import dev.writepath.format.parquet.page.PageOptions;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import java.util.Locale;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ParquetProperties;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.column.values.factory.DefaultV1ValuesWriterFactory;
import org.apache.parquet.column.values.factory.DefaultV2ValuesWriterFactory;
import org.apache.parquet.hadoop.ParquetOutputFormat;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The {@code parquet.*} keys for what only parquet-java's column writers can do. Immutable. */
final class EncodingOptions {
  private static final Setting<Boolean> VERSION_2 =
      new Setting<>(ParquetOutputFormat.WRITER_VERSION, "v1", EncodingOptions::isVersion2);
  private static final Setting<Integer> BLOOM_BYTES =
      Setting.integer(
          ParquetOutputFormat.BLOOM_FILTER_MAX_BYTES,
          ParquetProperties.DEFAULT_MAX_BLOOM_FILTER_BYTES,
          1);
  private static final Setting<Boolean> ADAPTIVE_BLOOM =
      Setting.flag(ParquetOutputFormat.ADAPTIVE_BLOOM_FILTER_ENABLED, false);

  private final ParquetOptions options;
  private final Settings parquet;

  EncodingOptions(ParquetOptions options) {
    this.options = options;
    parquet = options.parquet;
  }

  /** Whether the settings ask more of that column than version 1 pages, plain or dictionary. */
  boolean asksForMore(ColumnDescriptor leaf) {
    return parquet.get(VERSION_2) || hasBloomFilter(name(leaf)) || splitsBytes(leaf);
  }

  ParquetProperties properties(MessageType column) {
    boolean version2 = parquet.get(VERSION_2);
    PageOptions pages = options.pageOptions(column.getFieldName(0));
    ParquetProperties.Builder builder =
        ParquetProperties.builder()
            .withWriterVersion(version2 ? WriterVersion.PARQUET_2_0 : WriterVersion.PARQUET_1_0)
            // The default factory is shared, and obeys whichever properties were built last.
            .withValuesWriterFactory(
                version2 ? new DefaultV2ValuesWriterFactory() : new DefaultV1ValuesWriterFactory())
            .withPageSize(pages.pageBytes())
            .withPageRowCountLimit(pages.pageRows())
            // By default a page is first measured after 100 rows, which may be huge.
            .withMinRowCountForPageSizeCheck(1)
            .withDictionaryPageSize(options.dictionaryBytes())
            .withMaxBloomFilterBytes(parquet.get(BLOOM_BYTES))
            .withAdaptiveBloomFilterEnabled(parquet.get(ADAPTIVE_BLOOM));
    for (ColumnDescriptor leaf : column.getColumns()) {
      String name = name(leaf);
      PageOptions own = options.pageOptions(name);
      builder
          .withDictionaryEncoding(name, own.dictionaryBytes() > 0)
          .withStatisticsEnabled(name, own.statistics())
          .withByteStreamSplitEncoding(name, splitsBytes(leaf));
      if (hasBloomFilter(name)) {
        addBloomFilter(name, builder);
      }
    }
    return builder.build();
  }

  private void addBloomFilter(String column, ParquetProperties.Builder builder) {
    builder.withBloomFilterEnabled(column, true);
    String falsePositives = ParquetOutputFormat.BLOOM_FILTER_FPP + "#" + column;
    builder.withBloomFilterFPP(
        column,
        parquet.get(
            Setting.number(
                falsePositives, ParquetProperties.DEFAULT_BLOOM_FILTER_FPP, 1e-12, 0.999)));
    String candidates = ParquetOutputFormat.BLOOM_FILTER_CANDIDATES_NUMBER + "#" + column;
    builder.withBloomFilterCandidatesNumber(
        column,
        parquet.get(
            Setting.integer(
                candidates, ParquetProperties.DEFAULT_BLOOM_FILTER_CANDIDATES_NUMBER, 1)));
    if (parquet.find(distinctValuesKey(column)).isPresent()) {
      builder.withBloomFilterNDV(
          column, parquet.get(Setting.count(distinctValuesKey(column), 1, 1)));
    }
  }

  private boolean hasBloomFilter(String column) {
    return parquet.find(distinctValuesKey(column)).isPresent()
        || options.isOnFor(ParquetOutputFormat.BLOOM_FILTER_ENABLED, column, false);
  }

  private boolean splitsBytes(ColumnDescriptor leaf) {
    PrimitiveTypeName type = leaf.getPrimitiveType().getPrimitiveTypeName();
    return options.isOnFor(ParquetOutputFormat.ENABLE_BYTE_STREAM_SPLIT, name(leaf), false)
        && (type == PrimitiveTypeName.FLOAT || type == PrimitiveTypeName.DOUBLE);
  }

  private static String distinctValuesKey(String column) {
    return ParquetOutputFormat.BLOOM_FILTER_EXPECTED_NDV + "#" + column;
  }

  private static String name(ColumnDescriptor leaf) {
    return String.join(".", leaf.getPath());
  }

  private static boolean isVersion2(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "v1", "parquet_1_0" -> false;
      case "v2", "parquet_2_0" -> true;
      default -> throw new IllegalArgumentException("v1 or v2");
    };
  }
}
