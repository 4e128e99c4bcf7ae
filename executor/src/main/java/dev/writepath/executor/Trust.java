package dev.writepath.executor;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.proto.Wire;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.grpc.netty.NettyChannelBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslProvider;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The certificates by which an executor authenticates its driver before it sends the token. */
public final class Trust {
  /** No TLS, which is allowed on loopback alone. */
  public static final Trust LOOPBACK = new Trust(null, null);

  private final @Nullable SslContext tls;

  /** The name that the driver's certificate must bear, if not the one that is dialled. */
  private final @Nullable String name;

  private Trust(@Nullable SslContext tls, @Nullable String name) {
    this.tls = tls;
    this.name = name;
  }

  /** Trusts the certificate that a driver made for its run. An empty one stands for no TLS. */
  public static Trust ofRun(String certificate) {
    if (certificate.isEmpty()) {
      return LOOPBACK;
    }
    try {
      return new Trust(
          trusting(Base64.getDecoder().decode(certificate)), Wire.RUN_CERTIFICATE_NAME);
    } catch (IOException | CertificateException | IllegalArgumentException e) {
      throw Condition.INVALID_ARGUMENT.error(
          e, "%s holds no certificate: %s.", Wire.TRUST_VARIABLE, Failures.describe(e));
    }
  }

  /** Trusts the certificates in a PEM file, for the host that is dialled and no other. */
  public static Trust ofFile(Path pem) {
    try {
      return new Trust(trusting(Files.readAllBytes(pem)), null);
    } catch (IOException | CertificateException e) {
      throw Condition.INVALID_ARGUMENT.error(
          e,
          "Cannot use the certificate %s: %s. --tls-ca takes the driver's, or its CA's, in PEM.",
          pem,
          Failures.describe(e));
    }
  }

  /** Refuses to send the token to {@code driver} if others could read it on the way. */
  NettyChannelBuilder channelTo(InetSocketAddress driver) {
    if (tls == null && !driver.isUnresolved() && Wire.requiresTls(driver.getAddress())) {
      throw Condition.INVALID_ARGUMENT.error(
          "The driver at %s is not on loopback, so TLS is required. Name its certificate, or its CA's, in --tls-ca.",
          driver.getHostString());
    }
    NettyChannelBuilder channel = NettyChannelBuilder.forAddress(driver);
    if (name != null) {
      channel.overrideAuthority(name);
    }
    return tls == null ? channel.usePlaintext() : channel.sslContext(tls);
  }

  private static SslContext trusting(byte[] encoded) throws IOException, CertificateException {
    List<X509Certificate> certificates =
        CertificateFactory.getInstance("X.509")
            .generateCertificates(new ByteArrayInputStream(encoded))
            .stream()
            .map(X509Certificate.class::cast)
            .toList();
    if (certificates.isEmpty()) {
      throw new CertificateException("it is empty");
    }
    return GrpcSslContexts.configure(SslContextBuilder.forClient(), SslProvider.JDK)
        .trustManager(certificates)
        .build();
  }
}
