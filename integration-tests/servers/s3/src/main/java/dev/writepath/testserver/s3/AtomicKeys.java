package dev.writepath.testserver.s3;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.gaul.s3proxy.blobstore.BlobStore;
import org.gaul.s3proxy.blobstore.ForwardingBlobStore;
import software.amazon.awssdk.services.s3.model.CopyObjectRequest;
import software.amazon.awssdk.services.s3.model.CopyObjectResponse;
import software.amazon.awssdk.services.s3.model.DeleteObjectRequest;
import software.amazon.awssdk.services.s3.model.DeleteObjectResponse;
import software.amazon.awssdk.services.s3.model.DeleteObjectsRequest;
import software.amazon.awssdk.services.s3.model.DeleteObjectsResponse;
import software.amazon.awssdk.services.s3.model.DeletedObject;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.PutObjectRequest;
import software.amazon.awssdk.services.s3.model.PutObjectResponse;

/**
 * Changes one key at a time. S3Proxy keeps keys as files in folders, and prunes a folder that falls
 * empty. Two deletes at once can leave such a folder behind, which is then listed as a prefix that
 * has no key. S3 has no such state.
 */
final class AtomicKeys extends ForwardingBlobStore {
  AtomicKeys(BlobStore blobs) {
    super(blobs);
  }

  @Override
  public synchronized ListObjectsV2Response list(ListObjectsV2Request request) {
    return super.list(request);
  }

  @Override
  public PutObjectResponse putBlob(PutObjectRequest request, InputStream body) {
    try {
      // A client that a test has frozen in mid-request must not hold up the others.
      byte[] bytes = body.readAllBytes();
      synchronized (this) {
        return super.putBlob(request, new ByteArrayInputStream(bytes));
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public synchronized CopyObjectResponse copyBlob(CopyObjectRequest request) {
    return super.copyBlob(request);
  }

  @Override
  public synchronized DeleteObjectResponse removeBlob(DeleteObjectRequest request) {
    return super.removeBlob(request);
  }

  @Override
  public DeleteObjectsResponse removeBlobs(DeleteObjectsRequest request) {
    List<DeletedObject> deleted =
        request.delete().objects().stream()
            .map(object -> DeletedObject.builder().key(object.key()).build())
            .toList();
    for (DeletedObject object : deleted) {
      removeBlob(DeleteObjectRequest.builder().bucket(request.bucket()).key(object.key()).build());
    }
    return DeleteObjectsResponse.builder().deleted(deleted).build();
  }
}
