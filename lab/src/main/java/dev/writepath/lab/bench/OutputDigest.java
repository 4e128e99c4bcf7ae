package dev.writepath.lab.bench;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/**
 * What some files hold.
 *
 * @param checksum the sum of the rows' hashes, which no order of rows or files changes
 */
record OutputDigest(long rows, long checksum, long files, long bytes) {
  static final OutputDigest NOTHING = new OutputDigest(0, 0, 0, 0);

  static OutputDigest sum(Collection<OutputDigest> parts) {
    return parts.stream().reduce(NOTHING, OutputDigest::plus);
  }

  OutputDigest plus(OutputDigest other) {
    return new OutputDigest(
        rows + other.rows, checksum + other.checksum, files + other.files, bytes + other.bytes);
  }

  /** How these rows differ from {@code expected}, if they do. */
  Optional<String> differenceFrom(OutputDigest expected) {
    if (rows != expected.rows) {
      return Optional.of(
          String.format(
              Locale.ROOT, "A reader finds %,d rows where %,d should be.", rows, expected.rows));
    }
    return checksum == expected.checksum
        ? Optional.empty()
        : Optional.of(
            "A reader finds the right number of rows, but not those that were written: their checksum is %016x, and should be %016x."
                .formatted(checksum, expected.checksum));
  }
}
