package dev.writepath.s3;

import static dev.writepath.store.StoreCalls.action;

import dev.writepath.store.IoCallable;
import dev.writepath.store.StoreCall.Kind;
import java.io.IOException;
import java.util.List;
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

/** Observes the upload calls that S3A committers make directly, except those that send parts. */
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
    return observe(Kind.START_UPLOAD, key, () -> super.initiateMultiPartUpload(key, options));
  }

  @Override
  public CompleteMultipartUploadResponse commitUpload(
      String key, String uploadId, List<CompletedPart> parts, long length) throws IOException {
    return observe(
        Kind.COMPLETE_UPLOAD, key, () -> super.commitUpload(key, uploadId, parts, length));
  }

  @Override
  public List<MultipartUpload> listMultipartUploads(String prefix) throws IOException {
    return observe(Kind.LIST_UPLOADS, prefix, () -> super.listMultipartUploads(prefix));
  }

  @Override
  public void abortMultipartCommit(String key, String uploadId) throws IOException {
    observe(Kind.ABORT_UPLOAD, key, action(() -> super.abortMultipartCommit(key, uploadId)));
  }

  @Override
  public void abortMultipartUpload(MultipartUpload upload) throws IOException {
    observe(Kind.ABORT_UPLOAD, upload.key(), action(() -> super.abortMultipartUpload(upload)));
  }

  @Override
  public void revertCommit(String key) throws IOException {
    observe(Kind.DELETE, key, action(() -> super.revertCommit(key)));
  }

  private <T> T observe(Kind kind, String key, IoCallable<T> body) throws IOException {
    return store.observe(kind, store.keyToQualifiedPath(key), body);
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
