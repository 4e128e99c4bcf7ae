package dev.writepath.lab.powercut;

import dev.writepath.store.ExactFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/** What is under a folder, by relative path. */
record FileTree(SortedSet<String> folders, SortedMap<String, ByteBuffer> files) {
  static FileTree empty() {
    return new FileTree(new TreeSet<>(), new TreeMap<>());
  }

  /** Every path under {@code root}, parents first, and whether it is a folder. */
  static SortedMap<String, Boolean> list(FileSystem store, Path root) throws IOException {
    SortedMap<String, Boolean> paths = new TreeMap<>();
    for (ExactFiles.Entry child : ExactFiles.list(store, root)) {
      paths.put(child.name(), child.isFolder());
      if (child.isFolder()) {
        list(store, child.path())
            .forEach((path, isFolder) -> paths.put(child.name() + "/" + path, isFolder));
      }
    }
    return paths;
  }

  static byte[] read(FileSystem store, Path file) throws IOException {
    try (InputStream in = store.open(file)) {
      return in.readAllBytes();
    }
  }

  /** Makes {@code root} hold exactly this tree. A file that is right already is not touched. */
  void writeTo(FileSystem store, Path root) throws IOException {
    Set<String> right = new HashSet<>();
    for (Map.Entry<String, Boolean> found : list(store, root).entrySet()) {
      String name = found.getKey();
      Path path = new Path(root, name);
      boolean isRight =
          found.getValue()
              ? folders.contains(name)
              : files.containsKey(name)
                  && ByteBuffer.wrap(read(store, path)).equals(files.get(name));
      if (isRight) {
        right.add(name);
      } else {
        store.delete(path, true);
      }
    }
    for (String folder : folders) {
      if (!right.contains(folder)) {
        store.mkdirs(new Path(root, folder));
      }
    }
    for (Map.Entry<String, ByteBuffer> file : files.entrySet()) {
      if (!right.contains(file.getKey())) {
        try (OutputStream out = store.create(new Path(root, file.getKey()), true)) {
          out.write(file.getValue().array());
        }
      }
    }
  }
}
