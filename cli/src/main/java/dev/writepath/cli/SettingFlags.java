package dev.writepath.cli;

import dev.writepath.driver.session.UserJars;
import dev.writepath.job.Settings;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Option;

/** The flags that every command which touches a store takes. */
final class SettingFlags {
  @Option(
      names = "--jars",
      order = 53,
      split = ",",
      paramLabel = "JAR",
      description = "Jars with your own protocol, committer or file system.")
  List<Path> jars = new ArrayList<>();

  @Option(
      names = "--conf",
      order = 54,
      paramLabel = "K=V",
      description = "A Spark setting; Hadoop's go behind spark.hadoop.")
  Map<String, String> conf = new LinkedHashMap<>();

  Settings toSettings() {
    return UserJars.add(Settings.of(conf), jars);
  }
}
