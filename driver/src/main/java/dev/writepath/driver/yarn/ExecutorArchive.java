package dev.writepath.driver.yarn;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.writepath.driver.cluster.ClusterSpec;
import dev.writepath.driver.cluster.JvmOptions;
import dev.writepath.job.Settings;
import dev.writepath.logging.LoggingFiles;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.TimeZone;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;

/**
 * All that an executor needs besides Java, as one zip file: the class path, the logging
 * configuration, and a file of JVM options that names them. A node fetches one file much faster
 * than a hundred, and options in a file need no quoting for a shell and show in no process list.
 */
final class ExecutorArchive {
  /** The name under which a container sees the unpacked archive. */
  static final String LINK = "__writepath__";

  static final String OPTIONS = "jvm-options";

  private final List<String> jvmOptions;
  private final Set<Path> classPath = new LinkedHashSet<>();

  /** Takes the entries that exist, in order. They may be jars or folders of classes. */
  ExecutorArchive(List<String> jvmOptions, List<Path> entries) {
    this.jvmOptions = jvmOptions;
    entries.forEach(this::include);
  }

  /** What this JVM runs on, then the user's jars. */
  static ExecutorArchive of(ClusterSpec spec) {
    List<String> options = new ArrayList<>(inheritedProperties());
    options.addAll(JvmOptions.portable(spec));
    return new ExecutorArchive(
        options,
        Stream.concat(
                Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)),
                spec.settings().get(Settings.JARS).stream())
            // An empty entry means the working folder, with whatever data lies there.
            .filter(entry -> !entry.isEmpty())
            .map(Path::of)
            .toList());
  }

  void writeTo(OutputStream out) throws IOException {
    ZipOutputStream zip = uncompressed(new BufferedOutputStream(out, 1 << 16));
    List<String> options = new ArrayList<>(jvmOptions);
    for (String property : LoggingFiles.PROPERTIES) {
      String file = System.getProperty(property, "");
      if (Files.isRegularFile(Path.of(file))) {
        String copy = add(zip, "conf/" + Path.of(file).getFileName(), Path.of(file));
        Collections.replaceAll(options, "-D" + property + "=" + file, "-D" + property + "=" + copy);
      }
    }
    List<String> shipped = new ArrayList<>();
    for (Path entry : classPath) {
      // The number keeps two entries of one name apart.
      String name = String.valueOf(entry.getFileName()).replaceAll("[^\\w.-]|\\.jar$", "");
      shipped.add(add(zip, "lib/%d-%s.jar".formatted(shipped.size(), name), entry));
    }
    options.addAll(List.of("-cp", String.join(":", shipped)));
    zip.putNextEntry(new ZipEntry(OPTIONS));
    zip.write(JvmOptions.asFile(options).getBytes(UTF_8));
    zip.finish();
    zip.flush();
  }

  /** A program that was started with {@code java -jar} lists its libraries in its manifest. */
  private void include(Path given) {
    Path entry = given.toAbsolutePath().normalize();
    if (Files.exists(entry) && classPath.add(entry) && Files.isRegularFile(entry)) {
      for (String reference : manifestClassPath(entry)) {
        URI library = entry.toUri().resolve(reference);
        if ("file".equals(library.getScheme())) {
          include(Path.of(library));
        }
      }
    }
  }

  private static List<String> manifestClassPath(Path jar) {
    try (JarFile file = new JarFile(jar.toFile(), false)) {
      Manifest manifest = file.getManifest();
      String listed = manifest == null ? null : manifest.getMainAttributes().getValue("Class-Path");
      return listed == null || listed.isBlank() ? List.of() : List.of(listed.strip().split(" +"));
    } catch (IOException notAJar) {
      // The JVM passes over such an entry too.
      return List.of();
    }
  }

  /** Returns the path that a container knows the entry by. */
  private static String add(ZipOutputStream zip, String name, Path source) throws IOException {
    zip.putNextEntry(new ZipEntry(name));
    if (Files.isDirectory(source)) {
      packAsJar(source, zip);
    } else {
      Files.copy(source, zip);
    }
    return LINK + "/" + name;
  }

  /** A node manager sets the permissions of each file that it unpacks, often with a process. */
  private static void packAsJar(Path folder, OutputStream out) throws IOException {
    try (ZipOutputStream jar = uncompressed(CloseShieldOutputStream.wrap(out));
        Stream<Path> tree = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
      for (Path file : tree.filter(Files::isRegularFile).toList()) {
        String name = folder.relativize(file).toString().replace(File.separatorChar, '/');
        jar.putNextEntry(new ZipEntry(name));
        Files.copy(file, jar);
      }
    }
  }

  private static ZipOutputStream uncompressed(OutputStream out) {
    ZipOutputStream zip = new ZipOutputStream(out);
    zip.setLevel(Deflater.NO_COMPRESSION);
    return zip;
  }

  /** Executors must use the driver's time zone, whatever their node's is. */
  private static List<String> inheritedProperties() {
    List<String> options = new ArrayList<>(JvmOptions.properties());
    options.add("-Duser.timezone=" + TimeZone.getDefault().getID());
    return options;
  }
}
