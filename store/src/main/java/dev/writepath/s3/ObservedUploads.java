package dev.writepath.s3;

import dev.writepath.store.IoRunnable;
import dev.writepath.store.StoreCall.Kind;
import java.io.IOException;
import java.util.List;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.s3a.S3AStore;
import org.apache.hadoop.fs.s3a.WriteOperationHelper;
import org.apache.hadoop.fs.s3a.impl.PutObjectOptions;
import org.apache.hadoop.fs.statistics.DurationTrackerFactory;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadRequest;
import software.amazon.awssdk.services.s3.model.CompleteMultipartUploadResponse;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.UploadPartRequest;
import software.amazon.awssdk.services.s3.model.UploadPartResponse;

/** Shows what the S3A committers do past the file system's API. Parts are data, and not shown. */
final class ObservedUploads extends WriteOperationHelper {
  private final S3Store store;

  ObservedUploads(S3Store store, AuditSpan span) {
    super(
        store,
        store.getConf(),
        store.createStoreContext().getInstrumentation(),
        store.getAuditSpanSource(),
        span,
        new Requests(store.getS3AInternals().getStore()));
    this.store = store;
  }

  @Override
  public String initiateMultiPartUpload(String key, PutObjectOptions options) throws IOException {
    return store.observe(
        Kind.START_UPLOAD, pathOf(key), () -> super.initiateMultiPartUpload(key, options));
  }

  @Override
  public CompleteMultipartUploadResponse commitUpload(
      String key, String uploadId, List<CompletedPart> parts, long length) throws IOException {
    return store.observe(
        Kind.COMPLETE_UPLOAD, pathOf(key), () -> super.commitUpload(key, uploadId, parts, length));
  }

  @Override
  public List<MultipartUpload> listMultipartUploads(String prefix) throws IOException {
    return store.observe(
        Kind.LIST_UPLOADS, pathOf(prefix), () -> super.listMultipartUploads(prefix));
  }

  @Override
  public void abortMultipartCommit(String key, String uploadId) throws IOException {
    run(Kind.ABORT_UPLOAD, key, () -> super.abortMultipartCommit(key, uploadId));
  }

  @Override
  public void abortMultipartUpload(MultipartUpload upload) throws IOException {
    run(Kind.ABORT_UPLOAD, upload.key(), () -> super.abortMultipartUpload(upload));
  }

  @Override
  public void revertCommit(String key) throws IOException {
    run(Kind.DELETE, key, () -> super.revertCommit(key));
  }

  private void run(Kind kind, String key, IoRunnable action) throws IOException {
    store.observe(
        kind,
        pathOf(key),
        () -> {
          action.run();
          return key;
        });
  }

  private Path pathOf(String key) {
    return store.keyToQualifiedPath(key);
  }

  /** S3A keeps its own implementation private. */
  private record Requests(S3AStore store) implements WriteOperationHelperCallbacks {
    @Override
    public CompleteMultipartUploadResponse completeMultipartUpload(
        CompleteMultipartUploadRequest request) {
      return store.completeMultipartUpload(request);
    }

    @Override
    public UploadPartResponse uploadPart(
        UploadPartRequest request, RequestBody body, DurationTrackerFactory trackers) {
      return store.uploadPart(request, body, trackers);
    }
  }
}
