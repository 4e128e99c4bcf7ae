package dev.writepath.commit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.commit.hadoop.HadoopMapReduceCommitProtocol;
import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.job.Settings;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares our log with {@code spark-log-lines.txt}, which was recorded from Spark 4.3.0. */
class SparkLogLinesTest {
  private static final String SQL =
      "org.apache.spark.sql.execution.datasources.SQLHadoopMapReduceCommitProtocol";
  private static final List<String> LOGGERS =
      List.of(SQL, "org.apache.spark.internal.io.FileCommitProtocol");
  private static final String TWO_ARGUMENTS =
      "instantiate, class with only a two-argument constructor, dynamic=";

  private final LoggerContext logging = LoggerContext.getContext(false);
  private final List<String> lines = new ArrayList<>();

  @TempDir File output;

  /** Stands in for the class that Spark was asked for, which also has only this constructor. */
  public static final class TwoArguments extends HadoopMapReduceCommitProtocol {
    private static final long serialVersionUID = 1L;

    public TwoArguments(String jobId, String path) {
      super(jobId, path);
    }
  }

  @BeforeEach
  void listen() {
    AbstractAppender appender =
        new AbstractAppender("lines", null, null, false, Property.EMPTY_ARRAY) {
          @Override
          public void append(LogEvent event) {
            lines.add(
                event.getLevel()
                    + " "
                    + event.getLoggerName()
                    + ": "
                    + event.getMessage().getFormattedMessage());
          }
        };
    appender.start();
    for (String name : LOGGERS) {
      LoggerConfig logger = new LoggerConfig(name, Level.DEBUG, false);
      logger.addAppender(appender, null, null);
      logging.getConfiguration().addLogger(name, logger);
    }
    logging.updateLoggers();
  }

  @AfterEach
  void stopListening() {
    LOGGERS.forEach(logging.getConfiguration()::removeLogger);
    logging.updateLoggers();
  }

  @Test
  void aPlainWrite() throws IOException {
    String ours =
        Settings.NONE.with(Settings.DEFAULTS.key(), "spark").get(FileCommitProtocol.PROTOCOL_CLASS);
    write(
        new TestJob(
            (id, path) -> FileCommitProtocol.instantiate(ours, "UUID1", path.toString()),
            outputPath(),
            Map.of()));
    assertLogIs("CSV");
  }

  @Test
  void aDynamicOverwriteUnderSparksClassName() throws IOException {
    write(
        new TestJob(
            (id, path) -> FileCommitProtocol.instantiate(SQL, "UUID2", path.toString(), true),
            outputPath(),
            Map.of(
                FileOutputFormat.OUTDIR,
                FileCommitProtocol.getStagingDir(outputPath().toString(), "UUID2").toString(),
                SQLHadoopMapReduceCommitProtocol.OUTPUT_COMMITTER_CLASS,
                "org.apache.parquet.hadoop.ParquetOutputCommitter")));
    assertLogIs("Parquet, dynamic overwrite");
  }

  @Test
  void aTwoArgumentConstructor() throws IOException {
    assertThat(FileCommitProtocol.instantiate(TwoArguments.class.getName(), "job", "/OUT"))
        .isInstanceOf(TwoArguments.class);
    assertLogIs(TWO_ARGUMENTS + false);
  }

  @Test
  void aTwoArgumentConstructorInADynamicOverwrite() throws IOException {
    assertThatThrownBy(
            () -> FileCommitProtocol.instantiate(TwoArguments.class.getName(), "job", "/OUT", true))
        .satisfies(error -> lines.add("throws " + error));
    assertLogIs(TWO_ARGUMENTS + true);
  }

  private Path outputPath() {
    return new Path("file:" + output);
  }

  private static void write(TestJob job) throws IOException {
    job.setUp().attempt(0).write("p=0", "ada").commit();
    job.commit();
  }

  private void assertLogIs(String section) throws IOException {
    String recording;
    try (InputStream in = getClass().getResourceAsStream("spark-log-lines.txt")) {
      recording = new String(in.readAllBytes(), UTF_8);
    }
    List<String> expected =
        recording
            .lines()
            .dropWhile(line -> !line.equals("## " + section))
            .skip(1)
            .takeWhile(line -> !line.isEmpty())
            .toList();
    assertThat(lines.stream().map(this::asRecorded))
        .isNotEmpty()
        .containsExactlyElementsOf(expected);
  }

  private String asRecorded(String line) {
    return line.replace(output.toString(), "/OUT")
        .replace(
            TwoArguments.class.getName(),
            "org.apache.spark.sql.execution.streaming.ManifestFileCommitProtocol")
        .replaceAll("@\\p{XDigit}+", "@HASH");
  }
}
