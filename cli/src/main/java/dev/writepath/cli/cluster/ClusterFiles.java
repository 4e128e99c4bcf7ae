package dev.writepath.cli.cluster;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import java.io.Closeable;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;

/** What a cluster of one name keeps in the user's state folder, which only that user can enter. */
final class ClusterFiles {
  private static final String VERSION = "1";

  /**
   * How to reach a driver.
   *
   * @param build see {@link Build}
   */
  record Address(int port, String token, long pid, String build) {
    static Address ofThisProcess(int port, String token) {
      return new Address(port, token, ProcessHandle.current().pid(), Build.id());
    }

    boolean isAlive() {
      return ProcessHandle.of(pid).isPresent();
    }
  }

  final String name;
  private final Path folder;

  ClusterFiles(String name) {
    Condition.INVALID_ARGUMENT.throwIf(
        !name.matches("[A-Za-z0-9][\\w.-]{0,63}"),
        "'%s' cannot name a cluster. Use up to 64 letters, digits, dots, hyphens and underscores.",
        name);
    this.name = name;
    this.folder = stateFolder().resolve("writepath").resolve("clusters");
  }

  /**
   * Takes the name for this process, until it ends or closes the result.
   *
   * @throws WriteException if another driver has it
   */
  Closeable lock() throws IOException {
    FileChannel channel = FileChannel.open(ownFile(".lock"), StandardOpenOption.WRITE);
    if (channel.tryLock() == null) {
      channel.close();
      throw alreadyRunning();
    }
    return channel;
  }

  /** Waits until no driver has the name. */
  void awaitUnlocked() throws IOException {
    try (FileChannel channel = FileChannel.open(ownFile(".lock"), StandardOpenOption.WRITE)) {
      channel.lock().release();
    }
  }

  /** What the driver and its executors print. */
  Path log() throws IOException {
    return ownFile(".log");
  }

  void publish(Address address) throws IOException {
    Properties fields = new Properties();
    fields.putAll(
        Map.of(
            "version", VERSION,
            "host", InetAddress.getLoopbackAddress().getHostAddress(),
            "port", Integer.toString(address.port()),
            "token", address.token(),
            "pid", Long.toString(address.pid()),
            "build", address.build()));
    Path draft = ownFile(".draft");
    try (Writer out = Files.newBufferedWriter(draft)) {
      fields.store(out, null);
    }
    Files.move(draft, addressFile(), StandardCopyOption.ATOMIC_MOVE);
  }

  /** The address that a driver has left, whether or not it still runs. */
  Optional<Address> read() throws IOException {
    Properties fields = new Properties();
    try (Reader in = Files.newBufferedReader(addressFile())) {
      fields.load(in);
      if (fields.getProperty("version", "").equals(VERSION)) {
        return Optional.of(
            new Address(
                Integer.parseInt(fields.getProperty("port", "")),
                fields.getProperty("token", ""),
                Long.parseLong(fields.getProperty("pid", "")),
                fields.getProperty("build", "")));
      }
    } catch (NoSuchFileException e) {
      return Optional.empty();
    } catch (IllegalArgumentException | CharacterCodingException damaged) {
      // It is reported below, as a file of another version is.
    }
    throw Condition.CLUSTER_OF_ANOTHER_BUILD.error(
        "%s is damaged, or is of a later writepath. Stop that cluster with the writepath that started it, or start it again.",
        addressFile());
  }

  /**
   * The address of a driver that runs.
   *
   * @throws WriteException if none does
   */
  Address requireRunning() throws IOException {
    Address address =
        read()
            .orElseThrow(
                () ->
                    Condition.CLUSTER_NOT_RUNNING.error(
                        "No cluster named %s is running. Nothing was changed. Start it with: writepath cluster start --name %1$s",
                        name));
    if (!address.isAlive()) {
      throw stale(address);
    }
    return address;
  }

  WriteException stale(Address address) {
    return Condition.CLUSTER_NOT_RUNNING.error(
        "The cluster %s is not running: its driver, process %d, has died and left a stale file. Nothing was changed. Start it again with: writepath cluster start --name %1$s",
        name, address.pid());
  }

  void withdraw() throws IOException {
    Files.deleteIfExists(addressFile());
  }

  private WriteException alreadyRunning() {
    return Condition.CLUSTER_ALREADY_RUNNING.error(
        "A cluster named %s is already running, or starting. Nothing was changed. Use it with --cluster %1$s, stop it, or give another --name.",
        name);
  }

  private Path addressFile() {
    return folder.resolve(name + ".properties");
  }

  /** A file that exists, and that only this user can read. */
  private Path ownFile(String extension) throws IOException {
    Files.createDirectories(folder);
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwx------"));
    Path file = folder.resolve(name + extension);
    try {
      return Files.createFile(
          file, PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
    } catch (FileAlreadyExistsException e) {
      return file;
    }
  }

  /** As the XDG Base Directory Specification has it. */
  private static Path stateFolder() {
    String given = System.getenv().getOrDefault("XDG_STATE_HOME", "");
    String home = System.getenv().getOrDefault("HOME", System.getProperty("user.home"));
    return given.startsWith("/") ? Path.of(given) : Path.of(home, ".local", "state");
  }
}
