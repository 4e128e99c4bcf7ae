package dev.writepath.s3;

import dev.writepath.store.UnusableStoreException;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.URI;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.hadoop.fs.s3a.Constants;
import org.apache.hadoop.fs.s3a.CredentialInitializationException;
import org.apache.hadoop.fs.s3a.S3AFileSystem;
import org.apache.hadoop.fs.store.audit.AuditSpan;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Exception;

/**
 * One request that finds a mistake in the settings at once. S3A would take a wrong endpoint for an
 * outage and retry for minutes, which is right only for a store that has answered before.
 */
final class ConnectionCheck {
  /** How long the request may take, with the SDK's retries. 0 leaves it out. */
  private static final String TIMEOUT = "writepath.s3.connectTimeout";

  private static final String DEFAULT_TIMEOUT = "30s";

  private ConnectionCheck() {}

  static void check(S3AFileSystem fs, S3Client client, URI location) throws IOException {
    Duration timeout =
        Duration.ofMillis(
            fs.getConf().getTimeDuration(TIMEOUT, DEFAULT_TIMEOUT, TimeUnit.MILLISECONDS));
    if (timeout.isZero()) {
      return;
    }
    String endpoint = fs.getConf().getTrimmed(Constants.ENDPOINT, "");
    String server = endpoint.isEmpty() ? "Amazon S3" : endpoint;
    // A policy may allow a listing only under some prefix.
    String prefix = Objects.requireNonNullElse(location.getPath(), "").replaceFirst("^/", "");
    try (AuditSpan span = fs.createSpan("first_contact", prefix, null)) {
      client.listObjectsV2(
          request ->
              request
                  .bucket(fs.getBucket())
                  .prefix(prefix)
                  .maxKeys(1)
                  .overrideConfiguration(limits -> limits.apiCallTimeout(timeout)));
    } catch (S3Exception e) {
      explainAnswer(e, fs.getUri().getHost(), server);
    } catch (AbortedException e) {
      throw new InterruptedIOException("Interrupted while connecting to " + server);
    } catch (SdkException e) {
      throw explainNoAnswer(e, server);
    }
  }

  /** Ignores other errors, even a denied listing, because the job's own calls may still succeed. */
  private static void explainAnswer(S3Exception answer, String bucket, String server)
      throws IOException {
    String code = answer.awsErrorDetails() == null ? "" : answer.awsErrorDetails().errorCode();
    switch (Objects.requireNonNullElse(code, "")) {
      case "NoSuchBucket" ->
          throw new UnusableStoreException(
              "There is no bucket %s at %s. Create it, or check its name and fs.s3a.endpoint."
                  .formatted(bucket, server),
              /* isMissing= */ true,
              null);
      case "InvalidAccessKeyId", "SignatureDoesNotMatch", "InvalidToken", "ExpiredToken" ->
          // Without the cause, whose text may quote the keys.
          throw new UnusableStoreException(
              "%s refused the credentials for the bucket %s (%s). Check fs.s3a.access.key, fs.s3a.secret.key and any session token."
                  .formatted(server, bucket, code),
              /* isMissing= */ false,
              null);
      default -> {}
    }
  }

  private static IOException explainNoAnswer(SdkException failure, String server) {
    if (ExceptionUtils.indexOfType(failure, CredentialInitializationException.class) >= 0) {
      return new UnusableStoreException(
          "There are no credentials for %s. Set fs.s3a.access.key and fs.s3a.secret.key, or check fs.s3a.aws.credentials.provider."
              .formatted(server),
          /* isMissing= */ false,
          failure);
    }
    Throwable root = ExceptionUtils.getRootCause(failure);
    return new UnusableStoreException(
        "Cannot reach %s: %s. Check fs.s3a.endpoint, fs.s3a.path.style.access and the network."
            .formatted(server, Objects.requireNonNullElse(root.getMessage(), root.toString())),
        /* isMissing= */ false,
        failure);
  }
}
