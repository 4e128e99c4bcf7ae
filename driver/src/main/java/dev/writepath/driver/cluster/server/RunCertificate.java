package dev.writepath.driver.cluster.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.proto.Wire;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.util.Base64;
import org.apache.hadoop.fs.FileUtil;

/**
 * A key and a self-signed certificate for one run. Its executors trust only this certificate. Java
 * has no API that signs a certificate, but every runtime has {@code keytool}.
 *
 * @param trust the certificate as executors are given it
 */
public record RunCertificate(PrivateKey key, X509Certificate certificate, String trust) {
  private static final String ALIAS = "driver";
  private static final String PASSWORD_VARIABLE = "WRITEPATH_STORE_PASSWORD";

  /** The key is on disk for a moment, in a private folder and under {@code password}. */
  public static RunCertificate create(String password) throws IOException {
    Path folder = Files.createTempDirectory("writepath-tls-");
    try {
      Path file = folder.resolve("run.p12");
      generate(file, password);
      KeyStore store = KeyStore.getInstance(file.toFile(), password.toCharArray());
      X509Certificate certificate = (X509Certificate) store.getCertificate(ALIAS);
      return new RunCertificate(
          (PrivateKey) store.getKey(ALIAS, password.toCharArray()),
          certificate,
          Base64.getEncoder().encodeToString(certificate.getEncoded()));
    } catch (GeneralSecurityException e) {
      throw new IOException(e);
    } finally {
      FileUtil.fullyDelete(folder.toFile());
    }
  }

  private static void generate(Path file, String password) throws IOException {
    ProcessBuilder keytool =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "keytool").toString(),
            "-J-XX:TieredStopAtLevel=1",
            "-genkeypair",
            "-alias",
            ALIAS,
            "-keyalg",
            "EC",
            "-dname",
            "CN=" + Wire.RUN_CERTIFICATE_NAME,
            "-ext",
            "san=dns:" + Wire.RUN_CERTIFICATE_NAME,
            // Clocks differ between machines, and a stream replaces executors for years.
            "-startdate",
            "-1d",
            "-validity",
            "3650",
            "-storetype",
            "PKCS12",
            "-keystore",
            file.toString(),
            "-storepass:env",
            PASSWORD_VARIABLE);
    keytool.environment().put(PASSWORD_VARIABLE, password);
    Process process = keytool.redirectErrorStream(true).start();
    process.getOutputStream().close();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    try {
      if (process.waitFor() != 0) {
        throw new IOException("keytool made no certificate: " + output.strip());
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new InterruptedIOException("Interrupted while keytool ran");
    }
  }

  @Override
  public String toString() {
    return "the certificate of this run";
  }
}
