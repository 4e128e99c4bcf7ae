package dev.writepath.cli.flag;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The flag {@code --cluster}. The client acts on it before any flag is parsed. */
public final class ClusterFlag {
  public static final String NAME = "--cluster";

  @Option(
      names = NAME,
      order = 49,
      paramLabel = "NAME",
      description = "Run on the executors of a standing cluster; see 'writepath cluster'.")
  @Nullable String name;
}
