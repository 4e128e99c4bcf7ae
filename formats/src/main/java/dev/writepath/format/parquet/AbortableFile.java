package dev.writepath.format.parquet;

import java.io.IOException;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.StreamCapabilities;
import org.apache.parquet.hadoop.util.HadoopOutputFile;
import org.apache.parquet.hadoop.util.HadoopStreams;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import org.jspecify.annotations.Nullable;

/** A new file that keeps hold of its stream, because parquet-java leaves it open after an error. */
final class AbortableFile implements OutputFile {
  private static final int BUFFER_BYTES = 32 << 10;

  private final Path path;
  private final FileSystem fileSystem;
  private @Nullable FSDataOutputStream stream;

  AbortableFile(Path path, Configuration conf) throws IOException {
    this.path = path;
    fileSystem = path.getFileSystem(conf);
  }

  @Override
  public PositionOutputStream create(long blockSizeHint) throws IOException {
    long blockSize = Math.max(defaultBlockSize(), blockSizeHint);
    short replication = fileSystem.getDefaultReplication(path);
    stream = fileSystem.create(path, /* overwrite= */ false, BUFFER_BYTES, replication, blockSize);
    return new BufferedPositionStream(HadoopStreams.wrap(stream));
  }

  @Override
  public PositionOutputStream createOrOverwrite(long blockSizeHint) {
    throw new UnsupportedOperationException("A task never overwrites a file");
  }

  @Override
  public boolean supportsBlockSize() {
    return HadoopOutputFile.getBlockFileSystems().contains(fileSystem.getUri().getScheme());
  }

  @Override
  public long defaultBlockSize() {
    return fileSystem.getDefaultBlockSize(path);
  }

  @Override
  public String getPath() {
    return path.toString();
  }

  /** Releases the stream. An object store is spared the upload that closing would complete. */
  void abort() throws IOException {
    try (FSDataOutputStream open = stream) {
      stream = null;
      if (open != null && open.hasCapability(StreamCapabilities.ABORTABLE_STREAM)) {
        open.abort();
      }
    }
  }
}
