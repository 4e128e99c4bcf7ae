package dev.writepath.table.iceberg;

import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.conf.Configuration;
import org.apache.iceberg.LocationProviders;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableOperations;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.io.FileIO;
import org.apache.iceberg.io.LocationProvider;
import org.apache.iceberg.util.LocationUtil;
import org.jspecify.annotations.Nullable;

/**
 * One try at changing a table. Iceberg's own operations commit to it and write their manifests, but
 * the resulting metadata stays in memory, where nobody else sees it.
 */
final class StagingOperations implements TableOperations {
  private static final Pattern VERSION = Pattern.compile(".*/(\\d{1,9})-[^/]*");

  private final TableFiles files;
  private final TableMetadata start;
  private TableMetadata current;
  private @Nullable String written;

  StagingOperations(TableMetadata start, Configuration conf) {
    this.files = new TableFiles(conf);
    this.start = start;
    this.current = start;
  }

  @Override
  public TableMetadata current() {
    return current;
  }

  @Override
  public TableMetadata refresh() {
    return current;
  }

  @Override
  public void commit(TableMetadata base, TableMetadata metadata) {
    current = metadata;
  }

  @Override
  public FileIO io() {
    return files;
  }

  @Override
  public String metadataFileLocation(String fileName) {
    String folder =
        current.property(TableProperties.WRITE_METADATA_LOCATION, current.location() + "/metadata");
    return LocationUtil.stripTrailingSlash(folder) + "/" + fileName;
  }

  @Override
  public LocationProvider locationProvider() {
    return LocationProviders.locationsFor(current.location(), current.properties());
  }

  /** Runs work that may write manifests or metadata. */
  void writing(Runnable work) {
    files.writing(work);
  }

  /**
   * The file that holds the staged metadata, written on first asking, and durable with its
   * manifests. Null if nothing is new.
   */
  @Nullable String writeMetadata() {
    if (written == null && current.metadataFileLocation() == null) {
      String codec =
          current.property(
              TableProperties.METADATA_COMPRESSION, TableProperties.METADATA_COMPRESSION_DEFAULT);
      String name =
          String.format(
              Locale.ROOT,
              "%05d-%s%s",
              nextVersion(),
              UUID.randomUUID(),
              TableMetadataParser.getFileExtension(codec));
      String location = metadataFileLocation(name);
      // The name is unique, so skip the check for an existing file.
      writing(() -> TableMetadataParser.overwrite(current, files.newOutputFile(location)));
      files.sync();
      written = location;
    }
    return written;
  }

  /** Every file that this try wrote and still needs. */
  List<String> written() {
    return files.owned();
  }

  /** Deletes every file that this try wrote. */
  void discard() {
    files.discard();
  }

  private int nextVersion() {
    Matcher version = VERSION.matcher(String.valueOf(start.metadataFileLocation()));
    return version.matches() ? Integer.parseInt(version.group(1)) + 1 : 0;
  }
}
