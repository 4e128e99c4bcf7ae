package dev.writepath.driver.write;

import dev.writepath.job.SaveMode;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;

/** What an overwrite replaces: everything, or only the partitions that it has rows for. */
public enum PartitionOverwriteMode {
  STATIC,
  DYNAMIC;

  private static final Setting<PartitionOverwriteMode> OPTION =
      Setting.choice("partitionOverwriteMode", STATIC);
  private static final Setting<PartitionOverwriteMode> SETTING =
      Setting.choice("spark.sql.sources.partitionOverwriteMode", STATIC);

  public static boolean isDynamic(WriteRequest request, Settings settings) {
    return request.options().get(OPTION, settings, SETTING) == DYNAMIC
        && request.mode() == SaveMode.OVERWRITE;
  }
}
