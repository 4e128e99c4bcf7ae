package dev.writepath.cli;

import dev.writepath.driver.catalog.Identifier;
import dev.writepath.driver.recovery.Leftover;
import dev.writepath.driver.recovery.Recovery;
import dev.writepath.driver.recovery.TableRecovery;
import dev.writepath.driver.session.Environment;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Locations;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import dev.writepath.journal.DecidedCommit;
import dev.writepath.store.Folders;
import dev.writepath.store.S3Stores;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "recover",
    description = "Finish a decided commit, and list or remove what crashed jobs left.",
    footer = {
      "  writepath recover out",
      "  writepath recover out --older-than 1d --dry-run",
      "  writepath recover table:shop.orders --warehouse lake --older-than 1d"
    })
final class RecoverCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", description = "An output folder, or table:NS.NAME.")
  String path = "";

  @Option(
      names = "--older-than",
      order = 1,
      paramLabel = "TIME",
      description =
          "Remove leftovers unchanged for this long, such as 1d. They may be a running job's.")
  @Nullable String olderThan;

  @Option(
      names = "--dry-run",
      order = 2,
      description = "Say what would be done, and change nothing.")
  boolean dryRun;

  @Mixin CatalogFlags catalog = new CatalogFlags();
  @Mixin SettingFlags settings = new SettingFlags();

  RecoverCommand(Console console) {
    super(console);
  }

  @Override
  int execute() throws IOException {
    Optional<Duration> age = Optional.ofNullable(olderThan).map(RecoverCommand::parseAge);
    try (Environment environment = new Environment(settings.toSettings().with(catalog.conf()))) {
      Recovery recovery = environment.withUserJars(() -> recover(environment, age));
      print(fields(recovery), text(recovery));
    } catch (IOException e) {
      WriteException error = Failures.explain("Cannot recover " + path, e, Condition.STORE_ERROR);
      throw new WriteException(
          error.condition(), error.getMessage() + " It is safe to run this again.", e);
    }
    return ExitCode.DONE;
  }

  /** These come once recovery has begun, so they are no refusals. */
  @Override
  int exitCodeFor(WriteException error) {
    return switch (error.condition()) {
      case STORE_ERROR, CATALOG_ERROR, JOB_COMMIT_FAILED, COMMIT_CONFLICT -> ExitCode.FAILED;
      case COMMIT_STATE_UNKNOWN -> ExitCode.UNKNOWN;
      default -> error.condition().isDiskFault() ? ExitCode.FAILED : super.exitCodeFor(error);
    };
  }

  private Recovery recover(Environment environment, Optional<Duration> age) throws IOException {
    Configuration conf = environment.hadoopConf(environment.settings());
    if (Identifier.isTable(path)) {
      return TableRecovery.run(Identifier.parse(path), environment.settings(), conf, age, dryRun);
    }
    Path output = Locations.qualify(path, conf);
    Optional<FileStatus> found = Folders.status(output.getFileSystem(conf), output);
    if (found.isEmpty() && S3Stores.holds(output)) {
      // Pending uploads make no folder appear.
      Recovery uploads = Recovery.run(output, conf, age, dryRun);
      if (!uploads.removed().isEmpty() || !uploads.kept().isEmpty()) {
        return uploads;
      }
    }
    if (found.filter(FileStatus::isDirectory).isEmpty()) {
      throw new WriteException(
          found.isEmpty() ? Condition.PATH_NOT_FOUND : Condition.OUTPUT_IS_A_FILE,
          "There is no folder %s. Name the output of a write.".formatted(Locations.show(output)));
    }
    return Recovery.run(output, conf, age, dryRun);
  }

  private static Duration parseAge(String text) {
    try {
      // Whatever unit a bare number were given, someone would mean a longer one.
      return Setting.parseDuration(
          text.strip().matches("0*[1-9]\\d*") ? "" : text, TimeUnit.SECONDS);
    } catch (IllegalArgumentException e) {
      throw new WriteException(
          Condition.INVALID_ARGUMENT,
          "--older-than cannot be '%s': it takes %s.".formatted(text, e.getMessage()),
          e);
    }
  }

  private Map<String, Object> fields(Recovery recovery) {
    List<Map<String, Object>> leftovers = new ArrayList<>();
    recovery
        .removed()
        .forEach(leftover -> leftovers.add(fields(leftover, dryRun ? "would-remove" : "removed")));
    recovery.kept().forEach(leftover -> leftovers.add(fields(leftover, "kept")));
    List<Map<String, Object>> finished =
        recovery.finished().stream()
            .map(
                commit ->
                    Json.object(
                        "round",
                        commit.round(),
                        "added",
                        commit.added(),
                        "removed",
                        commit.removed()))
            .toList();
    return Json.object(
        "status", "done", "dryRun", dryRun, "finished", finished, "leftovers", leftovers);
  }

  private static Map<String, Object> fields(Leftover leftover, String action) {
    Map<String, Object> fields =
        Json.object(
            "path", Locations.show(leftover.path()),
            "kind", leftover.kind().label(),
            "ageSeconds", leftover.age(),
            "files", leftover.files(),
            "action", action);
    leftover.caution().ifPresent(caution -> fields.put("caution", caution));
    return fields;
  }

  private String text(Recovery recovery) {
    List<String> lines = new ArrayList<>();
    for (DecidedCommit commit : recovery.finished()) {
      lines.add(
          "%s a decided commit that adds %s and removes %s."
              .formatted(
                  dryRun ? "Would finish" : "Finished",
                  Units.count(commit.added(), "file"),
                  Units.count(commit.removed(), "file")));
    }
    if (lines.isEmpty() && !Identifier.isTable(path)) {
      lines.add("No decided commit is unfinished in %s.".formatted(path));
    }
    recovery
        .removed()
        .forEach(leftover -> lines.add(line(dryRun ? "Would remove" : "Removed", leftover)));
    recovery.kept().forEach(leftover -> lines.add(line("Kept", leftover)));
    if (recovery.kept().isEmpty() && recovery.removed().isEmpty()) {
      lines.add("There are no leftovers.");
    } else if (olderThan == null) {
      lines.add("Leftovers may be a running job's. Remove old ones with --older-than, such as 1d.");
    }
    return String.join("\n", lines);
  }

  private static String line(String action, Leftover leftover) {
    return "%s %s (%s, %s, %s old)%s"
        .formatted(
            action,
            Locations.show(leftover.path()),
            leftover.kind().label(),
            Units.count(leftover.files(), "file"),
            age(leftover.age()),
            leftover.caution().map(caution -> "\n  " + caution).orElse(""));
  }

  private static String age(Duration age) {
    if (age.toDays() > 0) {
      return Units.count(age.toDays(), "day");
    }
    if (age.toHours() > 0) {
      return Units.count(age.toHours(), "hour");
    }
    return age.toMinutes() > 0
        ? Units.count(age.toMinutes(), "minute")
        : Units.count(age.toSeconds(), "second");
  }
}
