package dev.writepath.environment;

import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Secrets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;

/**
 * The Hadoop configuration that a user's environment names. Its files are read by path, since a
 * folder on the class path would rule out the class archive. Executors get the result with the job.
 */
final class HadoopSite {
  private static final List<String> FILES =
      List.of(
          "core-site.xml", "hdfs-site.xml", "mapred-site.xml", "yarn-site.xml", "ssl-client.xml");
  private static final String CODECS = "io.compression.codecs";

  private final Map<String, String> variables;

  HadoopSite(Map<String, String> variables) {
    this.variables = variables;
  }

  /** Lays the site's files over {@code conf}, and the AWS variables over those, as Spark does. */
  void applyTo(Configuration conf) {
    folder().stream()
        .flatMap(folder -> FILES.stream().map(folder::resolve))
        .filter(Files::exists)
        .forEach(file -> add(file, conf));
    // YARN's settings may have a folder of their own.
    variable("YARN_CONF_DIR")
        .map(Path::of)
        .filter(own -> !folder().equals(Optional.of(own)))
        .map(own -> own.resolve("yarn-site.xml"))
        .filter(Files::exists)
        .ifPresent(file -> add(file, conf));
    Map<String, String> aws = awsSettings();
    Secrets.remember(aws.entrySet());
    aws.forEach(conf::set);
    dropMissingCodecs(conf);
  }

  private Optional<Path> folder() {
    return variable("HADOOP_CONF_DIR")
        .map(Path::of)
        .or(() -> variable("HADOOP_HOME").map(home -> Path.of(home, "etc", "hadoop")))
        .or(() -> variable("YARN_CONF_DIR").map(Path::of));
  }

  /** Each is parsed alone first, so that an error can name it. */
  private static void add(Path file, Configuration conf) {
    org.apache.hadoop.fs.Path resource = new org.apache.hadoop.fs.Path(file.toUri());
    Configuration alone = new Configuration(false);
    alone.addResource(resource);
    try {
      alone.size();
    } catch (RuntimeException e) {
      throw Condition.INVALID_CONF_VALUE.error(
          e,
          "Cannot read Hadoop's configuration in %s: %s. Correct it, or name another folder in HADOOP_CONF_DIR.",
          file,
          Failures.describe(e));
    }
    Secrets.remember(alone);
    conf.addResource(resource);
  }

  private Map<String, String> awsSettings() {
    Map<String, String> settings = new HashMap<>();
    variable("AWS_ENDPOINT_URL").ifPresent(url -> settings.put("fs.s3a.endpoint", url));
    Optional<String> id = variable("AWS_ACCESS_KEY_ID");
    Optional<String> secret = variable("AWS_SECRET_ACCESS_KEY");
    if (id.isPresent() && secret.isPresent()) {
      settings.put("fs.s3a.access.key", id.get());
      settings.put("fs.s3a.secret.key", secret.get());
      variable("AWS_SESSION_TOKEN").ifPresent(token -> settings.put("fs.s3a.session.token", token));
    }
    return settings;
  }

  /** A cluster often lists LZO, and one codec that is absent makes Hadoop refuse them all. */
  private static void dropMissingCodecs(Configuration conf) {
    String[] listed = conf.getTrimmedStrings(CODECS);
    if (listed.length > 0) {
      conf.set(
          CODECS,
          String.join(
              ",",
              Stream.of(listed).filter(name -> conf.getClassByNameOrNull(name) != null).toList()));
    }
  }

  private Optional<String> variable(String name) {
    return Optional.ofNullable(variables.get(name)).filter(value -> !value.isBlank());
  }
}
