package dev.writepath.job;

import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;

/** Where a relative path starts. A standing driver takes that of each command's client. */
public final class WorkingFolder {
  /** Empty for the process's own. */
  public static final Setting<String> SETTING = Setting.text("writepath.workingFolder", "");

  /** The groups are what comes before a relative file name, and the rest. */
  private static final Pattern RELATIVE_SQLITE =
      Pattern.compile("(?s)(jdbc:sqlite:(?:file:)?+)([^/:?].*)");

  private WorkingFolder() {}

  /** That of a job, whose Hadoop configuration has its settings. */
  public static Path of(Configuration conf) {
    return Path.of(conf.getRaw(SETTING.key()) == null ? "" : conf.getRaw(SETTING.key()))
        .toAbsolutePath();
  }

  /** A catalog's URL, with the whole path of any SQLite file that it names. */
  public static String resolveCatalog(String jdbcUrl, Path folder) {
    Matcher relative = RELATIVE_SQLITE.matcher(jdbcUrl);
    if (!relative.matches()) {
      return jdbcUrl;
    }
    boolean isUri = relative.group(1).endsWith("file:");
    String start = isUri ? folder.toUri().getRawPath() : folder + "/";
    return relative.group(1) + start + relative.group(2);
  }
}
