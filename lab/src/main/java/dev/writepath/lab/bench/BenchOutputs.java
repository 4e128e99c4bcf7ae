package dev.writepath.lab.bench;

import dev.writepath.lab.verdict.TrialFolders;
import dev.writepath.lab.verdict.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;

/** Gives each destination of a benchmark a fresh place in the workspace. */
final class BenchOutputs {
  /** The stores on which a warehouse has a catalog of its own, whose cost belongs to a commit. */
  private static final Set<String> KEEP_A_CATALOG = Set.of("hdfs", "s3a");

  private final Workspace workspace;
  private final Workload workload;
  private final Configuration conf;
  private final String catalog;
  private int count;

  BenchOutputs(Workspace workspace, Workload workload, Configuration conf) throws IOException {
    this.workspace = workspace;
    this.workload = workload;
    this.conf = conf;
    boolean keepsCatalog = KEEP_A_CATALOG.contains(workspace.root().folder().toUri().getScheme());
    this.catalog = keepsCatalog ? "" : sqliteIn(workspace.root());
  }

  /** All tables share one catalog, so that creating it is part of the warm-up and is not timed. */
  private static String sqliteIn(TrialFolders root) throws IOException {
    return "jdbc:sqlite:"
        + Files.createDirectories(root.localScratch()).resolve("catalog.db").toUri();
  }

  BenchOutput next(String protocol) {
    TrialFolders place = workspace.root().child("write" + ++count);
    return new BenchOutput(place.folder(), catalog, protocol, workload, conf);
  }
}
