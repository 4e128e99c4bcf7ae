package dev.writepath.job;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.xerial.snappy.SnappyError;

/** Explains failures in the folder where tasks spill, and where libraries unpack native code. */
public final class TempFolder {
  private static final Pattern NATIVE_LIBRARY =
      Pattern.compile("(?i)snappy|zstd|sqlite|brotli|lz4");

  /** More than any of those libraries takes. */
  private static final int PROBE_BYTES = 2 << 20;

  private static final String REMEDY =
      "Name another folder in TMPDIR or java.io.tmpdir, or for executors in spark.local.dir, which comes first.";

  private TempFolder() {}

  /** The error for a sort that cannot write to its scratch folder. */
  public static WriteException cannotSpill(Path folder, IOException failure) {
    return Condition.TEMP_FOLDER_UNUSABLE.error(
        failure,
        "Cannot spill sorted rows to the temp folder %s: %s. %s With more --executor-memory, less is spilled.",
        folder,
        Failures.describe(failure),
        REMEDY);
  }

  /**
   * The error for a native library that did not load, if the temp folder is to blame. The libraries
   * do not say why, so this tries what they do.
   */
  static Optional<WriteException> explainNativeLibrary(Throwable failure) {
    Path folder = Path.of(System.getProperty("java.io.tmpdir"));
    return Failures.chain(failure).stream()
        .flatMap(cause -> libraryOf(cause).stream())
        .findFirst()
        .flatMap(
            library ->
                problemWith(folder)
                    .map(
                        problem ->
                            Condition.TEMP_FOLDER_UNUSABLE.error(
                                failure,
                                "Cannot load the native library of %s, which is unpacked in the temp folder %s: %s. %s",
                                library,
                                folder,
                                problem,
                                REMEDY)));
  }

  /**
   * Explains a native library that the temp folder kept from loading. Returns for any other
   * failure.
   */
  public static void throwIfToBlame(Throwable failure) {
    Optional<WriteException> error = explainNativeLibrary(failure);
    if (error.isPresent()) {
      throw error.get();
    }
  }

  private static Optional<String> libraryOf(Throwable cause) {
    boolean isOfLoading =
        cause instanceof LinkageError
            || cause instanceof SnappyError
            || cause.getClass().getSimpleName().equals("NativeLibraryNotFoundException");
    String evidence = cause + Arrays.toString(cause.getStackTrace());
    return isOfLoading
        ? NATIVE_LIBRARY.matcher(evidence).results().map(MatchResult::group).findFirst()
        : Optional.empty();
  }

  private static Optional<String> problemWith(Path folder) {
    try {
      Path probe = Files.createTempFile(folder, "writepath-", ".probe");
      try {
        if (probe.toFile().setExecutable(true) && !Files.isExecutable(probe)) {
          return Optional.of("it is mounted noexec");
        }
        Files.write(probe, new byte[PROBE_BYTES]);
        return Optional.empty();
      } finally {
        Files.delete(probe);
      }
    } catch (IOException e) {
      return Optional.of(Failures.describe(e));
    }
  }
}
