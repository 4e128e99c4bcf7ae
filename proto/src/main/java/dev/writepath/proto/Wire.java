package dev.writepath.proto;

import io.grpc.Metadata;
import io.grpc.Status;
import java.net.InetAddress;

/** What both ends of the wire agree on, besides its messages. */
public final class Wire {
  public static final int VERSION = 3;

  /** Where an executor process finds the run's token. Any user can read a command line. */
  public static final String TOKEN_VARIABLE = "WRITEPATH_TOKEN";

  /** Where a launched executor finds the certificate of the run, as one line of base64. */
  public static final String TRUST_VARIABLE = "WRITEPATH_TRUST";

  /** The name in a run's own certificate, which is checked in place of the host that is dialled. */
  public static final String RUN_CERTIFICATE_NAME = "writepath-driver";

  public static final Metadata.Key<String> TOKEN_HEADER =
      Metadata.Key.of("writepath-token", Metadata.ASCII_STRING_MARSHALLER);

  /** Tells an executor that the driver has no work for it now, and to connect again. */
  public static final Status COME_BACK =
      Status.FAILED_PRECONDITION.withDescription("the driver has no work for this executor yet");

  /** The reason in the GOAWAY with which a driver that speaks TLS answers plain HTTP/2. */
  public static final String TLS_REQUIRED = "the driver requires TLS";

  /** Protobuf's own limit. A commit message grows with the number of files that a task wrote. */
  public static final int LARGEST_MESSAGE = Integer.MAX_VALUE;

  private Wire() {}

  /** Whether a stream that is bound to, or dials, {@code address} may leave the machine. */
  public static boolean requiresTls(InetAddress address) {
    return !address.isLoopbackAddress();
  }
}
