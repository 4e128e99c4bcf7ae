package dev.writepath.testserver.hadoop;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.log4j.Logger;

/**
 * Runs a resource manager and a node manager on loopback. It prints a client's settings, one to a
 * line, and serves until its standard input ends. Its containers end with it.
 */
public final class YarnServer {
  private static final String LOOPBACK = "127.0.0.1";
  private static final int LARGEST_CONTAINER_MEGABYTES = 4096;

  private YarnServer() {}

  public static void main(String[] arguments) throws IOException {
    HadoopServer.logWarnings();
    File folder = Files.createTempDirectory("writepath-yarn").toFile();
    try {
      System.setProperty("test.build.data", folder.getPath());
      MiniYARNCluster yarn = new MiniYARNCluster("yarn", 1, 1, 1, false);
      yarn.init(configuration(folder));
      yarn.start();
      for (String key :
          List.of(YarnConfiguration.RM_ADDRESS, YarnConfiguration.RM_SCHEDULER_ADDRESS)) {
        System.out.println(key + "=" + yarn.getConfig().get(key));
      }
      System.out.close();
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException | RuntimeException | LinkageError e) {
      Logger.getRootLogger().error("The cluster did not start.", e);
    } finally {
      ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
      FileUtil.fullyDelete(folder, true);
      Runtime.getRuntime().halt(0);
    }
  }

  private static Configuration configuration(File folder) {
    Configuration conf = new YarnConfiguration();
    conf.set("hadoop.tmp.dir", new File(folder, "tmp").getPath());
    conf.set("hadoop.security.group.mapping", "org.apache.hadoop.security.NullGroupsMapping");
    for (String daemon : List.of("resourcemanager", "nodemanager")) {
      conf.set("yarn." + daemon + ".hostname", LOOPBACK);
      conf.set("yarn." + daemon + ".bind-host", LOOPBACK);
    }
    conf.setInt(YarnConfiguration.RM_NM_HEARTBEAT_INTERVAL_MS, 100);
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MINIMUM_ALLOCATION_MB, 128);
    conf.setInt(YarnConfiguration.RM_SCHEDULER_MAXIMUM_ALLOCATION_MB, LARGEST_CONTAINER_MEGABYTES);
    conf.setInt(YarnConfiguration.YARN_MINICLUSTER_NM_PMEM_MB, 2 * LARGEST_CONTAINER_MEGABYTES);
    // A nearly full disk would make the only node unhealthy.
    conf.setBoolean(YarnConfiguration.NM_DISK_HEALTH_CHECK_ENABLE, false);
    return conf;
  }
}
