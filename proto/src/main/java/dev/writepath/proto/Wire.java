package dev.writepath.proto;

import io.grpc.Metadata;

/** What both ends of the wire agree on, besides its messages. */
public final class Wire {
  public static final int VERSION = 1;

  /** Where an executor process finds the run's token. Any user can read a command line. */
  public static final String TOKEN_VARIABLE = "WRITEPATH_TOKEN";

  public static final Metadata.Key<String> TOKEN_HEADER =
      Metadata.Key.of("writepath-token", Metadata.ASCII_STRING_MARSHALLER);

  /** Protobuf's own limit. A commit message grows with the number of files that a task wrote. */
  public static final int LARGEST_MESSAGE = Integer.MAX_VALUE;

  private Wire() {}
}
