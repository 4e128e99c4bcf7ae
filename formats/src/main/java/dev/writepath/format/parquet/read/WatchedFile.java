package dev.writepath.format.parquet.read;

import dev.writepath.format.FileSplit;
import dev.writepath.format.WatchedFileSystem;
import java.io.IOException;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.InputFile;
import org.apache.parquet.io.SeekableInputStream;

/** A file whose length is known, read through a store that remembers its failures. */
record WatchedFile(FileSplit file, WatchedFileSystem store) implements InputFile {
  @Override
  public long getLength() {
    return file.fileLength();
  }

  @Override
  public SeekableInputStream newStream() throws IOException {
    return HadoopStreams.wrap(store.open(file.path()));
  }

  @Override
  public String toString() {
    return file.path().getName();
  }
}
