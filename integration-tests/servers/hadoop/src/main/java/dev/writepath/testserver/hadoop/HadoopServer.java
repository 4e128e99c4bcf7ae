package dev.writepath.testserver.hadoop;

import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.log4j.ConsoleAppender;
import org.apache.log4j.Level;
import org.apache.log4j.Logger;
import org.apache.log4j.PatternLayout;

/**
 * Runs a NameNode and a DataNode on loopback. It prints the cluster's URI and a client's settings,
 * one to a line, and serves until its standard input ends.
 */
public final class HadoopServer {
  private static final Map<String, String> CLIENT_SETTINGS =
      Map.of(
          "dfs.replication", "1",
          // Closing a file often outruns the DataNode's report, and by default then waits 400 ms.
          "dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "2",
          "dfs.client.block.write.locateFollowingBlock.retries", "15");

  private HadoopServer() {}

  public static void main(String[] arguments) throws IOException {
    logWarnings();
    File folder = Files.createTempDirectory("writepath-hadoop").toFile();
    try {
      MiniDFSCluster hdfs = startHdfs(folder);
      System.out.println(hdfs.getURI());
      CLIENT_SETTINGS.forEach((key, value) -> System.out.println(key + "=" + value));
      System.out.close();
      System.in.transferTo(OutputStream.nullOutputStream());
    } catch (IOException | RuntimeException | LinkageError e) {
      Logger.getRootLogger().error("The cluster did not start.", e);
    } finally {
      // An orderly shutdown takes seconds, and saves nothing that anybody will read.
      FileUtil.fullyDelete(folder);
      Runtime.getRuntime().halt(0);
    }
  }

  private static MiniDFSCluster startHdfs(File folder) throws IOException {
    System.setProperty("test.build.data", folder.getPath());
    Configuration conf = new HdfsConfiguration();
    conf.set("hadoop.tmp.dir", new File(folder, "tmp").getPath());
    // The default is to look the user's groups up with a shell command.
    conf.set("hadoop.security.group.mapping", "org.apache.hadoop.security.NullGroupsMapping");
    conf.setLong("dfs.namenode.fs-limits.min-block-size", 0);
    conf.setLong("dfs.block.scanner.volume.bytes.per.second", 0);
    conf.setInt("dfs.datanode.directoryscan.interval", -1);
    return new MiniDFSCluster.Builder(conf, new File(folder, "hdfs"))
        .numDataNodes(1)
        .storagesPerDatanode(1)
        .build();
  }

  static void logWarnings() {
    Logger root = Logger.getRootLogger();
    root.removeAllAppenders();
    root.setLevel(Level.WARN);
    root.addAppender(
        new ConsoleAppender(new PatternLayout("%d %p %c{1}: %m%n"), ConsoleAppender.SYSTEM_ERR));
  }
}
