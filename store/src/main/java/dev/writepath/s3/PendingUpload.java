package dev.writepath.s3;

import static dev.writepath.store.StoreCalls.observe;

import dev.writepath.store.StoreCall.Kind;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.s3a.WriteOperationHelper;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import org.apache.hadoop.util.functional.RemoteIterators;

/**
 * A multipart upload that is neither complete nor aborted. No listing of files shows it, and its
 * parts are billed.
 *
 * @param path the file that it would become
 */
public record PendingUpload(Path path, String id, Instant started) {
  /** Every upload to a file under {@code folder}. Only S3A has any. */
  public static List<PendingUpload> under(FileSystem fs, Path folder) throws IOException {
    if (!(fs instanceof S3AFileSystem s3)) {
      return List.of();
    }
    // With the slash, or the folder "out" would take in "out2".
    String prefix = s3.maybeAddTrailingSlash(s3.pathToKey(folder));
    return observe(Kind.LIST_UPLOADS, folder, () -> RemoteIterators.toList(s3.listUploads(prefix)))
        .stream()
        .map(
            upload ->
                new PendingUpload(
                    s3.keyToQualifiedPath(upload.key()), upload.uploadId(), upload.initiated()))
        .toList();
  }

  /**
   * Discards the parts.
   *
   * @return false if someone else has completed or aborted the upload meanwhile
   */
  public boolean abort(FileSystem fs) throws IOException {
    S3AFileSystem s3 = (S3AFileSystem) fs;
    String key = s3.pathToKey(path);
    try (AuditSpan span = s3.createSpan("abort_upload", key, null);
        WriteOperationHelper uploads = s3.createWriteOperationHelper(span)) {
      uploads.abortMultipartCommit(key, id);
      return true;
    } catch (FileNotFoundException e) {
      return false;
    }
  }
}
