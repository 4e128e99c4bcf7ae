package dev.writepath.driver.cluster.paths;

import dev.writepath.proto.Fingerprint;
import dev.writepath.proto.Probe;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/**
 * What the driver sees at a job's local paths. An executor may have a different folder of the same
 * name, so each output folder holds a hidden marker file until the sample is closed. Inputs get no
 * marker, because they may be read-only.
 */
final class PathSample implements Closeable {
  private final Probe.Builder probe = Probe.newBuilder();
  private final Map<String, Path> folderOf = new HashMap<>();
  private final List<Path> markers = new ArrayList<>();

  private PathSample() {}

  static PathSample take(List<Path> files, List<Path> folders) throws IOException {
    PathSample sample = new PathSample();
    try {
      files.forEach(sample::add);
      for (Path folder : folders) {
        sample.mark(folder);
      }
      return sample;
    } catch (IOException | RuntimeException e) {
      sample.close();
      throw e;
    }
  }

  Probe probe() {
    return probe.build();
  }

  /** Names a path of the probe as the user knows it. */
  String describe(String path) {
    return folderOf.containsKey(path) ? "the folder " + folderOf.get(path) : "the input " + path;
  }

  @Override
  public void close() throws IOException {
    for (Path marker : markers) {
      Files.deleteIfExists(marker);
    }
  }

  /** If the folder does not exist, marks its nearest parent. Executors must not have it either. */
  private void mark(Path folder) throws IOException {
    Path existing = folder;
    while (!Files.isDirectory(existing) && existing.getParent() != null) {
      folderOf.put(add(existing), folder);
      existing = existing.getParent();
    }
    Path marker = Files.createFile(existing.resolve(".writepath-probe-" + UUID.randomUUID()));
    markers.add(marker);
    folderOf.put(add(marker), folder);
  }

  private String add(Path path) {
    String name = path.toString();
    probe.putFingerprints(name, Fingerprint.of(name));
    return name;
  }
}
