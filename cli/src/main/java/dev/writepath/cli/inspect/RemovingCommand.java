package dev.writepath.cli.inspect;

import dev.writepath.cli.console.Console;
import dev.writepath.cli.console.ExitCode;
import dev.writepath.cli.console.Subcommand;
import dev.writepath.cli.flag.CatalogFlags;
import dev.writepath.cli.flag.FlagValues;
import dev.writepath.cli.flag.SettingFlags;
import dev.writepath.job.Condition;
import dev.writepath.job.Failures;
import dev.writepath.job.Setting;
import dev.writepath.job.WriteException;
import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** A command that removes what is older than a given age. */
abstract class RemovingCommand extends Subcommand {
  @Option(
      names = "--dry-run",
      order = 2,
      description = "Say what would be done, and change nothing.")
  boolean dryRun;

  @Mixin CatalogFlags catalog = new CatalogFlags();
  @Mixin SettingFlags settings = new SettingFlags();

  RemovingCommand(Console console) {
    super(console);
  }

  /** These errors can come after something was removed, so they do not exit as refusals. */
  @Override
  protected final int exitCodeFor(WriteException error) {
    return switch (error.condition()) {
      case STORE_ERROR, CATALOG_ERROR, JOB_COMMIT_FAILED, COMMIT_CONFLICT -> ExitCode.FAILED;
      case COMMIT_STATE_UNKNOWN -> ExitCode.UNKNOWN;
      default -> error.condition().isDiskFault() ? ExitCode.FAILED : super.exitCodeFor(error);
    };
  }

  static WriteException safeToRepeat(String headline, IOException cause) {
    WriteException error = Failures.explain(headline, cause, Condition.STORE_ERROR);
    return new WriteException(
        error.condition(), error.getMessage() + " It is safe to run this again.", cause);
  }

  static Duration parseAge(String text) {
    // Require a unit. A user who types 1 for a day must not get a second.
    boolean isBare = text.strip().matches("0*[1-9]\\d*");
    return FlagValues.parse(
        "--older-than", text, time -> Setting.parseDuration(isBare ? "" : time, TimeUnit.SECONDS));
  }
}
