package dev.writepath.driver.cluster.server;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import io.grpc.netty.shaded.io.grpc.netty.GrpcSslContexts;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContext;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslContextBuilder;
import io.grpc.netty.shaded.io.netty.handler.ssl.SslProvider;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;

/** The driver's side of TLS. */
public final class ServerTls {
  private static final Pattern KEY_BLOCK = Pattern.compile("-----BEGIN PRIVATE KEY-----([^-]+)-");
  private static final Map<String, String> SIGNATURES =
      Map.of("RSA", "SHA256withRSA", "EC", "SHA256withECDSA");

  /** X.509's numbers for a DNS name and an IP address. */
  private static final Set<Object> HOST_NAME_TYPES = Set.of(2, 7);

  private ServerTls() {}

  public static SslContext of(RunCertificate run) throws SSLException {
    return build(SslContextBuilder.forServer(run.key(), run.certificate()));
  }

  /** Checks the files first, so that a bad one fails here and not in every handshake. */
  public static SslContext of(Path certificate, Path key) {
    X509Certificate[] chain = chainOf(certificate);
    try {
      return build(SslContextBuilder.forServer(keyOf(key, chain[0].getPublicKey()), chain));
    } catch (IOException | GeneralSecurityException | IllegalArgumentException e) {
      throw Condition.INVALID_ARGUMENT.error(
          e,
          "Cannot use the key %s: %s. --tls-key takes the certificate's own key in unencrypted PKCS #8, as 'openssl pkey' writes it.",
          key,
          Failures.describe(e));
    }
  }

  /** A host that the certificate is valid for, if it names one in full. */
  public static Optional<String> hostOf(Path certificate) {
    try {
      return Stream.ofNullable(chainOf(certificate)[0].getSubjectAlternativeNames())
          .flatMap(Collection::stream)
          .filter(name -> HOST_NAME_TYPES.contains(name.get(0)))
          .map(name -> name.get(1).toString())
          .filter(name -> !name.contains("*"))
          .findFirst();
    } catch (CertificateException e) {
      return Optional.empty();
    }
  }

  private static X509Certificate[] chainOf(Path certificate) {
    try (InputStream in = Files.newInputStream(certificate)) {
      X509Certificate[] chain =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(in)
              .toArray(X509Certificate[]::new);
      if (chain.length == 0) {
        throw new CertificateException("it is empty");
      }
      chain[0].checkValidity();
      return chain;
    } catch (IOException | CertificateException e) {
      throw Condition.INVALID_ARGUMENT.error(
          e,
          "Cannot use the certificate %s: %s. --tls-cert takes one in PEM that is valid today.",
          certificate,
          Failures.describe(e));
    }
  }

  private static PrivateKey keyOf(Path file, PublicKey certified)
      throws IOException, GeneralSecurityException {
    // The PEM readers of gRPC and Netty refuse EdDSA keys, and the JDK has none for keys.
    Matcher block = KEY_BLOCK.matcher(Files.readString(file, ISO_8859_1));
    if (!block.find()) {
      throw new KeyException("it has no block that begins with BEGIN PRIVATE KEY");
    }
    String algorithm = certified.getAlgorithm();
    PrivateKey key =
        KeyFactory.getInstance(algorithm)
            .generatePrivate(
                new PKCS8EncodedKeySpec(Base64.getMimeDecoder().decode(block.group(1))));
    Signature signature = Signature.getInstance(SIGNATURES.getOrDefault(algorithm, algorithm));
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certified);
    if (!signature.verify(signed)) {
      throw new KeyException("it belongs to another certificate");
    }
    return key;
  }

  /** The JDK's own TLS is fast enough for a stream without rows, and needs no native library. */
  private static SslContext build(SslContextBuilder builder) throws SSLException {
    return GrpcSslContexts.configure(builder, SslProvider.JDK).build();
  }
}
