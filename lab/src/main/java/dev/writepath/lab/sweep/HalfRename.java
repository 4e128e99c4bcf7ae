package dev.writepath.lab.sweep;

import dev.writepath.event.Call;
import dev.writepath.store.IoCallable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.LocatedFileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RemoteIterator;

/** A rename on S3 that has copied its objects, and has yet to delete them. */
final class HalfRename {
  private HalfRename() {}

  /**
   * Makes the real rename and puts its source back, so that the store's own client decides where
   * the copies go, and whether there are any.
   */
  static <T> T make(Call rename, Configuration conf, IoCallable<T> proceed) throws IOException {
    Path source = new Path(rename.argument(Call.PATH));
    FileSystem store = source.getFileSystem(conf);
    Map<Path, byte[]> objects = new LinkedHashMap<>();
    if (store.exists(source)) {
      for (RemoteIterator<LocatedFileStatus> files = store.listFiles(source, true);
          files.hasNext(); ) {
        Path file = files.next().getPath();
        try (InputStream in = store.open(file)) {
          objects.put(file, in.readAllBytes());
        }
      }
    }
    T result = proceed.call();
    for (Map.Entry<Path, byte[]> object : objects.entrySet()) {
      try (OutputStream out = store.create(object.getKey(), true)) {
        out.write(object.getValue());
      }
    }
    return result;
  }
}
