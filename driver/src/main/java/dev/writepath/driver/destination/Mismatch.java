package dev.writepath.driver.destination;

import dev.writepath.job.Condition;
import dev.writepath.job.Locations;
import dev.writepath.job.WriteException;
import org.apache.hadoop.fs.Path;

/** The refusals of a write that contradicts its folder. */
final class Mismatch {
  private Mismatch() {}

  /**
   * @param problem what contradicts, and the remedy
   */
  static WriteException of(Path folder, String problem) {
    return Condition.INCOMPATIBLE_DATA_FOR_FOLDER.error(
        "Cannot add to %s: %s", Locations.show(folder), problem);
  }

  /** For a folder that cannot say what it holds. */
  static WriteException unknown(Path folder, String cause) {
    return of(
        folder,
        "what it holds is not clear. %s To write there unchecked, add --conf %s=false."
            .formatted(cause, FolderFit.CHECKS.key()));
  }

  static String newColumn(String path) {
    return "it has no place for the input's column %s. To add the column, give --option mergeSchema=true."
        .formatted(path);
  }
}
