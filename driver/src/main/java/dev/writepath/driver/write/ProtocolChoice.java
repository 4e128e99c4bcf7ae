package dev.writepath.driver.write;

import dev.writepath.commit.FileCommitProtocol;
import dev.writepath.commit.cloud.PathOutputCommitProtocol;
import dev.writepath.commit.hadoop.CommitterChoice;
import dev.writepath.commit.hadoop.S3aCommitters;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.commit.preset.Preset;
import dev.writepath.driver.session.WriteJob;
import dev.writepath.format.parquet.ParquetFileFormat;
import dev.writepath.format.registry.Formats;
import dev.writepath.job.Setting;
import dev.writepath.job.Settings;
import dev.writepath.job.WriteRequest;
import dev.writepath.store.S3Stores;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.hadoop.fs.Path;

/**
 * Chooses the protocol of a write that names none. That is {@code journal}, unless a setting
 * chooses a Hadoop committer, and would really have that committer run for this format and store.
 */
final class ProtocolChoice {
  private static final String COMMITTER = SQLHadoopMapReduceCommitProtocol.OUTPUT_COMMITTER_CLASS;

  private final WriteRequest request;
  private final Settings settings;

  private ProtocolChoice(WriteRequest request, Settings settings) {
    this.request = request;
    this.settings = settings;
  }

  /** The settings to add to the job's. Warns of a committer setting that has no effect. */
  static Map<String, String> settingsFor(WriteRequest request, WriteJob job, Path output) {
    Setting<String> protocol = FileCommitProtocol.PROTOCOL_CLASS;
    if (job.settings().find(protocol.key()).isPresent()
        || !job.settings().get(protocol).equals(protocol.defaultText())) {
      return Map.of();
    }
    return new ProtocolChoice(request, job.settings())
        .choose(output, job::warn)
        .map(chosen -> Map.of(protocol.key(), chosen.getName()))
        .orElse(Map.of());
  }

  private Optional<Class<?>> choose(Path output, Consumer<String> warn) {
    Optional<String> ownKey = Formats.format(request.format()).committerSetting();
    List<String> factoryKeys =
        new ArrayList<>(List.of(Preset.FACTORY, CommitterChoice.factoryKeyOfScheme(output)));
    if (S3Stores.holds(output)) {
      factoryKeys.add(S3aCommitters.NAME);
    }
    Optional<String> committer =
        given(ownKey.orElse(COMMITTER))
            .filter(name -> !name.equals(ParquetFileFormat.SPARKS_BINDING));
    if (committer.isPresent()) {
      return Optional.of(SQLHadoopMapReduceCommitProtocol.class);
    }
    // Spark's protocol would take a factory's committer too, and then ignore its work path.
    if (ownKey.isEmpty() && factoryKeys.stream().anyMatch(key -> given(key).isPresent())) {
      return Optional.of(PathOutputCommitProtocol.class);
    }
    Stream.concat(
            Stream.of(
                COMMITTER, ParquetFileFormat.PARQUET_COMMITTER, Preset.FACTORY, S3aCommitters.NAME),
            factoryKeys.stream())
        .filter(key -> given(key).isPresent())
        .forEach(
            key ->
                warn.accept(
                    "The setting %s has no effect on this write of %s. To choose its committer, give --protocol."
                        .formatted(key, request.format())));
    return given(Preset.ALGORITHM).map(version -> SQLHadoopMapReduceCommitProtocol.class);
  }

  /** All three reach the Hadoop configuration. The site's files are not the user's choice. */
  private Optional<String> given(String key) {
    return request
        .options()
        .find(key)
        .or(() -> Optional.ofNullable(settings.forHadoop().get(key)))
        .or(() -> settings.find(key))
        .map(String::strip)
        .filter(value -> !value.isEmpty());
  }
}
