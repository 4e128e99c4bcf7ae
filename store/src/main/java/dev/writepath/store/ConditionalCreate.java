package dev.writepath.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.WeakHashMap;
import org.apache.hadoop.fs.FSDataOutputStreamBuilder;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;

/**
 * Put-if-absent on S3, where a rename is a copy and only {@code If-None-Match} is atomic.
 *
 * <p>If a reply is lost the client retries, and the retry fails because the first request created
 * the object. So each writer tags its object with a random token, to tell whether it won. The
 * contents cannot tell, since two writers may put the same bytes.
 */
final class ConditionalCreate {
  // Spelt out, since this class also runs on a Hadoop that has neither the constants nor S3A.
  private static final String IF_ABSENT = "fs.option.create.conditional.overwrite";
  private static final String TOKEN = "header.writepath-put";
  private static final int TRIES = 6;
  private static final long FIRST_PAUSE_MILLIS = 100;
  private static final Map<FileSystem, Optional<String>> OBSTACLES =
      Collections.synchronizedMap(new WeakHashMap<>());

  private ConditionalCreate() {}

  /**
   * Why the store cannot create a file at most once, if it cannot.
   *
   * @param scratch an unused path, on which the store's support is tested once
   */
  static Optional<String> obstacle(FileSystem fs, Path scratch) throws IOException {
    if (!fs.hasPathCapability(scratch, IF_ABSENT)) {
      return Optional.of(
          "The client of %s makes no conditional writes, so it cannot create a file at most once. Use S3A of Hadoop 3.4.2 or later, with fs.s3a.create.conditional.enabled=true."
              .formatted(fs.getUri()));
    }
    Optional<String> known = OBSTACLES.get(fs);
    if (known == null) {
      known = StoreCalls.unobserved(() -> tryOut(fs, scratch));
      OBSTACLES.put(fs, known);
    }
    return known;
  }

  /**
   * Some servers that speak S3 refuse the condition. Others ignore it, and let every writer win.
   */
  private static Optional<String> tryOut(FileSystem fs, Path scratch) throws IOException {
    String obstacle =
        "The server of %s %s If-None-Match, so it cannot create a file at most once. Use a server that has conditional writes.";
    byte[] contents = {0};
    try {
      put(fs, scratch, contents);
      return put(fs, scratch, contents)
          ? Optional.of(obstacle.formatted(fs.getUri(), "ignores"))
          : Optional.empty();
    } catch (IOException e) {
      if (String.valueOf(e.getMessage()).contains("Status Code: 501")) {
        return Optional.of(obstacle.formatted(fs.getUri(), "does not implement"));
      }
      throw e;
    } finally {
      fs.delete(scratch, false);
    }
  }

  /** Creates {@code target} unless it exists. The store must have no {@link #obstacle}. */
  static boolean put(FileSystem fs, Path target, byte[] contents) throws IOException {
    String token = UUID.randomUUID().toString();
    Backoff backoff = new Backoff(FIRST_PAUSE_MILLIS, Long.MAX_VALUE);
    for (int tries = 1; ; tries++) {
      try {
        FSDataOutputStreamBuilder<?, ?> file = fs.createFile(target);
        file.must(IF_ABSENT, true);
        file.opt("fs.s3a.create." + TOKEN, token);
        // The request is sent when the stream closes, so that is where a lost race shows.
        try (OutputStream out = file.build()) {
          out.write(contents);
        }
        return true;
      } catch (IOException e) {
        if (!lostToAnotherRequest(e)) {
          throw e;
        }
        Optional<String> winner = tokenOf(fs, target);
        if (winner.isPresent()) {
          return winner.get().equals(token);
        }
        // The other request has not landed yet, or failed too, or its object is gone again.
        if (tries == TRIES) {
          throw e;
        }
        Backoff.sleep(backoff.next());
      }
    }
  }

  /** 412 says that the object exists, and 409 that another write of it was under way. */
  private static boolean lostToAnotherRequest(IOException e) {
    String message = String.valueOf(e.getMessage());
    return e.getClass().getSimpleName().equals("RemoteFileChangedException")
        || message.contains("Status Code: 412")
        || message.contains("Status Code: 409");
  }

  /** Empty if there is no object, and blank for one that was written in another way. */
  private static Optional<String> tokenOf(FileSystem fs, Path path) throws IOException {
    try {
      return Optional.of(new String(fs.getXAttrs(path).getOrDefault(TOKEN, new byte[0]), UTF_8));
    } catch (FileNotFoundException e) {
      return Optional.empty();
    }
  }
}
