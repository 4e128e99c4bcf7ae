package dev.writepath.benchmarks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/**
 * A process that ran to its end.
 *
 * @param peakBytes the sum of the peak resident sizes of it and all that it started; zero where
 *     there is no {@code /proc}
 */
record Measured(double seconds, long peakBytes, String output) {
  /** A look at the processes takes time from them, and the kernel remembers their peaks. */
  private static final long SAMPLE_MILLIS = 250;

  static Measured run(List<String> command, Path folder) throws IOException, InterruptedException {
    Path out = folder.resolve("stdout");
    Path err = folder.resolve("stderr");
    ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
    // Spark would otherwise look for the machine's public address.
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.redirectOutput(out.toFile()).redirectError(err.toFile());
    Map<Long, Long> peaks = new HashMap<>();
    long start = System.nanoTime();
    Process process = builder.start();
    while (!process.waitFor(SAMPLE_MILLIS, TimeUnit.MILLISECONDS)) {
      Stream.concat(Stream.of(process.toHandle()), process.descendants())
          .forEach(each -> peaks.merge(each.pid(), peakBytes(each.pid()), Math::max));
    }
    double seconds = (System.nanoTime() - start) / 1e9;
    if (process.exitValue() != 0) {
      throw new IOException(
          "%s ended with exit code %d:%n%s%s"
              .formatted(
                  command.get(0),
                  process.exitValue(),
                  Files.readString(out),
                  Files.readString(err)));
    }
    long peak = peaks.values().stream().mapToLong(Long::longValue).sum();
    return new Measured(seconds, peak, Files.readString(out));
  }

  private static long peakBytes(long pid) {
    try {
      return Files.readAllLines(Path.of("/proc/" + pid + "/status")).stream()
          .filter(line -> line.startsWith("VmHWM:"))
          .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
          .sum();
    } catch (IOException ended) {
      return 0;
    }
  }
}
