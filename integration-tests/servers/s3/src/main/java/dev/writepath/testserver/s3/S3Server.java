package dev.writepath.testserver.s3;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import java.io.OutputStream;
import java.io.PrintStream;
import java.net.URI;
import java.util.Map;
import org.gaul.s3proxy.S3Proxy;
import org.gaul.s3proxy.auth.AuthenticationType;
import org.gaul.s3proxy.blobstore.BlobStore;
import org.gaul.s3proxy.nio2blob.TransientNio2BlobStore;
import org.slf4j.LoggerFactory;

/**
 * Runs S3Proxy on loopback, with one bucket in memory. It prints the bucket's URI and a client's
 * settings, one to a line, and serves until its standard input ends.
 */
public final class S3Server {
  private static final String BUCKET = "writepath";
  private static final String ACCESS_KEY = "made-up-access-key";
  private static final String SECRET_KEY = "made-up-secret-key";

  private S3Server() {}

  public static void main(String[] arguments) {
    PrintStream announcement = System.out;
    System.setOut(System.err);
    Logger log = (Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
    log.setLevel(Level.WARN);
    try {
      int port = start().getPort();
      announcement.println("s3a://" + BUCKET);
      clientSettings(port).forEach((key, value) -> announcement.println(key + "=" + value));
      announcement.close();
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (Exception | LinkageError e) {
      log.error("S3Proxy did not start.", e);
    } finally {
      Runtime.getRuntime().halt(0);
    }
  }

  private static S3Proxy start() throws Exception {
    BlobStore blobs = new AtomicKeys(new TransientNio2BlobStore());
    blobs.createContainer(BUCKET);
    S3Proxy proxy =
        S3Proxy.builder()
            .blobStore(blobs)
            .endpoint(URI.create("http://127.0.0.1:0"))
            .awsAuthentication(AuthenticationType.AWS_V2_OR_V4, ACCESS_KEY, SECRET_KEY)
            .metricsEnabled(false)
            .build();
    proxy.start();
    return proxy;
  }

  /** With these, S3A asks no other host for anything: not for a region, and not for keys. */
  private static Map<String, String> clientSettings(int port) {
    return Map.of(
        "fs.s3a.endpoint",
        "http://127.0.0.1:" + port,
        "fs.s3a.endpoint.region",
        "us-east-1",
        "fs.s3a.path.style.access",
        "true",
        "fs.s3a.aws.credentials.provider",
        "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider",
        "fs.s3a.access.key",
        ACCESS_KEY,
        "fs.s3a.secret.key",
        SECRET_KEY);
  }
}
