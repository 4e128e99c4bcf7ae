package dev.writepath.format.parquet.read;

import dev.writepath.data.ColumnVector;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.CorruptDeltaByteArrays;
import org.apache.parquet.VersionParser.ParsedVersion;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.bytes.BytesUtils;
import org.apache.parquet.bytes.HeapByteBufferAllocator;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DataPage;
import org.apache.parquet.column.page.DataPageV1;
import org.apache.parquet.column.page.DataPageV2;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.page.PageReader;
import org.apache.parquet.column.values.RequiresPreviousReader;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.io.ParquetDecodingException;
import org.jspecify.annotations.Nullable;

/** Opens the data pages of one column chunk in turn, and gives the three parts of each. */
final class DataPageReader {
  /** A page's repetition or definition levels. */
  @FunctionalInterface
  interface Levels {
    /** Fills a range of {@code target} with the next ones. */
    void read(int[] target, int from, int to);
  }

  /** An open page, with {@code entries} levels of each kind. */
  record Page(int entries, Levels repetitions, Levels definitions, PageValues values) {}

  private final ColumnDescriptor column;
  private final PageReader pages;
  private final @Nullable ParsedVersion writer;
  private final Decompressors decompressors;
  private final @Nullable ColumnVector dictionary;
  private @Nullable ByteBuffer lastPage;
  private @Nullable ValuesReader previous;
  private long entriesLeft;

  DataPageReader(
      ColumnDescriptor column,
      PageReader pages,
      @Nullable ParsedVersion writer,
      Decompressors decompressors)
      throws IOException {
    this.decompressors = decompressors;
    this.column = column;
    this.pages = pages;
    this.writer = writer;
    entriesLeft = pages.getTotalValueCount();
    DictionaryPage entries = pages.readDictionaryPage();
    dictionary = entries == null ? null : decode(entries);
  }

  static ParquetDecodingException cutShort() {
    return new ParquetDecodingException("a page ends before its last value");
  }

  /** The next page, or null after the last. */
  @Nullable Page next() throws IOException {
    if (lastPage != null) {
      decompressors.recycle(lastPage);
      lastPage = null;
    }
    DataPage page = entriesLeft > 0 ? pages.readPage() : null;
    if (page == null) {
      return null;
    }
    if (page.getValueCount() < 0) {
      throw new ParquetDecodingException("a page has a negative number of values");
    }
    entriesLeft -= page.getValueCount();
    return page instanceof DataPageV1 first ? open(first) : open((DataPageV2) page);
  }

  private Page open(DataPageV1 page) throws IOException {
    int entries = page.getValueCount();
    ByteBuffer bytes = onHeap(page.getBytes());
    return new Page(
        entries,
        takeLevels(bytes, entries, page.getRlEncoding(), ValuesType.REPETITION_LEVEL),
        takeLevels(bytes, entries, page.getDlEncoding(), ValuesType.DEFINITION_LEVEL),
        values(bytes, entries, page.getValueEncoding()));
  }

  private Page open(DataPageV2 page) throws IOException {
    return new Page(
        page.getValueCount(),
        new RunLengthDecoder(
            onHeap(page.getRepetitionLevels()), width(ValuesType.REPETITION_LEVEL)),
        new RunLengthDecoder(
            onHeap(page.getDefinitionLevels()), width(ValuesType.DEFINITION_LEVEL)),
        values(onHeap(page.getData()), page.getValueCount(), page.getDataEncoding()));
  }

  /** Moves a version 1 page past its levels of one kind. */
  private Levels takeLevels(ByteBuffer page, int entries, Encoding encoding, ValuesType kind)
      throws IOException {
    int width = width(kind);
    if (width == 0 || encoding == Encoding.RLE) {
      int length = width == 0 ? 0 : page.getInt();
      ByteBuffer runs = page.slice(page.position(), length);
      page.position(page.position() + length);
      return new RunLengthDecoder(runs, width);
    }
    ValuesReader packed = encoding.getValuesReader(column, kind);
    ByteBufferInputStream rest = ByteBufferInputStream.wrap(page.slice());
    packed.initFromPage(entries, rest);
    page.position(page.position() + (int) rest.position());
    return (target, from, to) -> {
      for (int i = from; i < to; i++) {
        target[i] = packed.readInteger();
      }
    };
  }

  private PageValues values(ByteBuffer page, int entries, Encoding encoding) throws IOException {
    lastPage = page;
    if (encoding == Encoding.PLAIN) {
      return new PlainValues(column.getPrimitiveType(), page);
    }
    if (encoding.usesDictionary()) {
      if (dictionary == null) {
        throw new ParquetDecodingException("a page needs a dictionary, and its column has none");
      }
      return new PageValues.OfDictionary(dictionary, page);
    }
    ValuesReader reader = encoding.getValuesReader(column, ValuesType.VALUES);
    reader.initFromPage(entries, ByteBufferInputStream.wrap(page.slice()));
    // Before 1.8.0, parquet-java took the first prefix of a page from the page before
    // (PARQUET-246).
    if (previous != null
        && reader instanceof RequiresPreviousReader sequential
        && CorruptDeltaByteArrays.requiresSequentialReads(writer, encoding)) {
      sequential.setPreviousReader(previous);
    }
    previous = reader;
    // Such a reader keeps its last value, which lies in its page.
    if (reader instanceof RequiresPreviousReader) {
      decompressors.forget(page);
    }
    return new PageValues.OfReader(reader, column.getPrimitiveType().getPrimitiveTypeName());
  }

  private int width(ValuesType kind) {
    return BytesUtils.getWidthFromMaxInt(
        kind == ValuesType.REPETITION_LEVEL
            ? column.getMaxRepetitionLevel()
            : column.getMaxDefinitionLevel());
  }

  private ColumnVector decode(DictionaryPage page) throws IOException {
    ColumnVector entries = PageValues.newVector(column.getPrimitiveType());
    ByteBuffer bytes = onHeap(page.getBytes());
    new PlainValues(column.getPrimitiveType(), bytes).appendTo(entries, page.getDictionarySize());
    decompressors.recycle(bytes);
    return entries;
  }

  private static ByteBuffer onHeap(BytesInput bytes) {
    return bytes
        .toByteBuffer(HeapByteBufferAllocator.getInstance(), copy -> {})
        .slice()
        .order(ByteOrder.LITTLE_ENDIAN);
  }
}
