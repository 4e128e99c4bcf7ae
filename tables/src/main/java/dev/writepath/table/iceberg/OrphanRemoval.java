package dev.writepath.table.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.catalog.Transaction;
import dev.writepath.driver.catalog.TransactionInfo;
import dev.writepath.driver.catalog.TransactionalCatalogPlugin;
import dev.writepath.store.ExactFiles;
import dev.writepath.store.Folders;
import java.io.Closeable;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Keeps the removal of a table's orphans apart from a commit that would publish them.
 *
 * <p>A removal first writes a notice that names its files, and then looks for commits that are
 * under way. A commit first writes its metadata file, and then reads the notices. So at least one
 * sees the other. A commit that sees its files named fails. A removal that sees a commit moves the
 * table's pointer, after which that commit has either landed or must check its files again.
 */
final class OrphanRemoval {
  private static final String LAST_FENCE = "writepath.recovery-id";

  private final Path folder;
  private final Configuration conf;

  OrphanRemoval(String tableLocation, Configuration conf) {
    this.folder = new Path(tableLocation, "metadata/removing");
    this.conf = conf;
  }

  /** Writes a notice, which closing the result withdraws. One that a crash leaves is an orphan. */
  Closeable announce(List<Path> files) throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    Path notice = fs.makeQualified(new Path(folder, UUID.randomUUID().toString()));
    try (Writer out = new OutputStreamWriter(fs.create(notice), UTF_8)) {
      for (Path file : files) {
        out.append(file.getName()).append('\n');
      }
    }
    return () -> {
      ExactFiles.remove(fs, notice);
      ExactFiles.remove(fs, notice.getParent());
    };
  }

  /**
   * Whether an orphan is another removal's notice, which has to outlast the files that it names.
   */
  boolean isNotice(Path file) {
    return file.getParent().getName().equals(folder.getName());
  }

  /** Commits no change of rows, so that no commit which was prepared before can land unchecked. */
  static void fence(TransactionalCatalogPlugin catalog, Identifier name) {
    TransactionInfo info = TransactionInfo.random();
    try (Transaction transaction = catalog.beginTransaction(info)) {
      if (transaction.catalog().loadTable(name).orElse(null) instanceof IcebergTable table) {
        table.staged().alter(base -> base.updateProperties().set(LAST_FENCE, info.id()).commit());
        transaction.commit();
      }
    }
  }

  /** The last names of the files that are being removed. */
  Set<String> announced() throws IOException {
    FileSystem fs = folder.getFileSystem(conf);
    Set<String> names = new HashSet<>();
    for (FileStatus notice : Folders.list(fs, folder)) {
      try (InputStream in = fs.open(notice.getPath())) {
        new String(in.readAllBytes(), UTF_8).lines().forEach(names::add);
      } catch (FileNotFoundException withdrawn) {
        // That removal has finished. The caller checks next whether its own files still exist.
      }
    }
    return names;
  }
}
