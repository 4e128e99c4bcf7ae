package dev.writepath.cli.flag;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Tokens;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** Where the token comes from. No flag takes it itself, since any user can read a command line. */
public final class TokenFlag {
  @Option(
      names = "--token-file",
      order = 61,
      paramLabel = "FILE",
      description = "The secret that driver and executors share. Default: WRITEPATH_TOKEN.")
  @Nullable Path file;

  public String read() {
    String token = file == null ? System.getenv().getOrDefault("WRITEPATH_TOKEN", "") : read(file);
    if (token.isBlank()) {
      throw new WriteException(Condition.INVALID_ARGUMENT, "There is no token. " + Tokens.REMEDY);
    }
    return Tokens.checked(token.strip());
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      throw Condition.INVALID_ARGUMENT.error(
          e, "Cannot read the token in %s: %s. Check --token-file.", file, Failures.describe(e));
    }
  }
}
