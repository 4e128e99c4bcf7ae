package dev.writepath.driver.session;

import dev.writepath.environment.Environment;
import dev.writepath.job.Settings;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.jspecify.annotations.Nullable;

/** A job's settings, and the Hadoop configuration that follows from them. */
final class JobConfiguration {
  private final Environment environment;
  private Settings settings;
  private @Nullable Configuration hadoop;

  JobConfiguration(Environment environment, Settings overrides) {
    this.environment = environment;
    this.settings = environment.settings().with(overrides.asMap());
  }

  Settings settings() {
    return settings;
  }

  Configuration hadoop() {
    if (hadoop == null) {
      hadoop = environment.hadoopConf(settings);
    }
    return hadoop;
  }

  void addDefaults(Map<String, String> defaults) {
    settings = Settings.of(defaults).with(settings.asMap());
    hadoop = null;
  }
}
