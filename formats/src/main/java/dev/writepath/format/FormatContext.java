package dev.writepath.format;

import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/**
 * Everything that steers a reader or a writer.
 *
 * @param conf opens the files; shared, so never changed through this record
 * @param badRows where a reader puts a row that it cannot read; without one, such a row is an error
 */
public record FormatContext(
    Options options, Settings settings, Configuration conf, Optional<BadRow.Sink> badRows) {
  public FormatContext(Options options, Settings settings, Configuration conf) {
    this(options, settings, conf, Optional.empty());
  }

  /** This context with other options. */
  public FormatContext with(Options others) {
    return new FormatContext(others, settings, conf, badRows);
  }
}
