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
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;

/** The {@code parquet.*} keys that say how one leaf column is encoded. Immutable. */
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
  private final String name;
  private final PrimitiveTypeName type;

  EncodingOptions(ParquetOptions options, ColumnDescriptor leaf) {
    this.options = options;
    parquet = options.parquet;
    name = String.join(".", leaf.getPath());
    type = leaf.getPrimitiveType().getPrimitiveTypeName();
  }

  PageOptions pages() {
    return options.pageOptions(name);
  }

  /** Whether the settings ask for more than version 1 pages, plain or dictionary. */
  boolean asksForMore() {
    return parquet.get(VERSION_2) || hasBloomFilter() || splitsBytes();
  }

  /** The same settings for parquet-java's column writer. */
  ParquetProperties properties() {
    boolean version2 = parquet.get(VERSION_2);
    PageOptions pages = pages();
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
            .withAdaptiveBloomFilterEnabled(parquet.get(ADAPTIVE_BLOOM))
            .withDictionaryEncoding(name, pages.dictionaryBytes() > 0)
            .withStatisticsEnabled(name, pages.statistics())
            .withByteStreamSplitEncoding(name, splitsBytes());
    if (hasBloomFilter()) {
      addBloomFilter(name, builder);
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

  private boolean hasBloomFilter() {
    return parquet.find(distinctValuesKey(name)).isPresent()
        || options.isOnFor(ParquetOutputFormat.BLOOM_FILTER_ENABLED, name, false);
  }

  private boolean splitsBytes() {
    return options.isOnFor(ParquetOutputFormat.ENABLE_BYTE_STREAM_SPLIT, name, false)
        && (type == PrimitiveTypeName.FLOAT || type == PrimitiveTypeName.DOUBLE);
  }

  private static String distinctValuesKey(String column) {
    return ParquetOutputFormat.BLOOM_FILTER_EXPECTED_NDV + "#" + column;
  }

  private static boolean isVersion2(String text) {
    return switch (text.strip().toLowerCase(Locale.ROOT)) {
      case "v1", "parquet_1_0" -> false;
      case "v2", "parquet_2_0" -> true;
      default -> throw new IllegalArgumentException("v1 or v2");
    };
  }
}
