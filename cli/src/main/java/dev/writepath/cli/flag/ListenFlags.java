package dev.writepath.cli.flag;

import dev.writepath.driver.cluster.Listen;
import dev.writepath.job.Condition;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The flags of a driver that waits for executors which the user starts. */
public final class ListenFlags {
  @Option(
      names = "--listen",
      order = 60,
      paramLabel = "HOST:PORT",
      description = "Start no executors, and wait here for 'writepath executor'. Port 0 picks one.")
  @Nullable String address;

  @Mixin TokenFlag token = new TokenFlag();

  @Option(
      names = "--tls-cert",
      order = 62,
      paramLabel = "PEM",
      description = "The driver's certificate, which --listen requires off loopback.")
  @Nullable Path certificate;

  @Option(names = "--tls-key", order = 63, paramLabel = "PEM", description = "Its private key.")
  @Nullable Path key;

  public Optional<Listen> toListen() {
    if (address == null) {
      if (token.file != null || certificate != null || key != null) {
        throw Condition.INVALID_ARGUMENT.error(
            "--token-file, --tls-cert and --tls-key belong to --listen. Give that too.");
      }
      return Optional.empty();
    }
    if ((certificate == null) != (key == null)) {
      throw Condition.INVALID_ARGUMENT.error(
          "--tls-cert and --tls-key need each other. Give both.");
    }
    Address at = Address.parse("--listen", address, 0);
    Listen plain = new Listen(at.host(), at.port(), token.read());
    return Optional.of(
        certificate == null || key == null ? plain : plain.withTls(certificate, key));
  }
}
