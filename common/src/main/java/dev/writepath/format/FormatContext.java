package dev.writepath.format;

import dev.writepath.job.Options;
import dev.writepath.job.Settings;
import org.apache.hadoop.conf.Configuration;

/**
 * Everything that steers a reader or a writer.
 *
 * @param conf opens the files; shared, so never changed through this record
 */
public record FormatContext(Options options, Settings settings, Configuration conf) {}
