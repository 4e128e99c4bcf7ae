package dev.writepath.commit;

import static org.assertj.core.api.Assertions.assertThat;

import dev.writepath.commit.hadoop.SQLHadoopMapReduceCommitProtocol;
import dev.writepath.event.Actor;
import dev.writepath.event.Event;
import dev.writepath.event.Seam;
import dev.writepath.job.Settings;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ObservedCommitProtocolTest {
  @TempDir File folder;

  @Test
  void everyCallPassesTheSeamWithItsArguments() throws IOException {
    Path output = new Path("file:" + folder);
    List<String> calls = new ArrayList<>();
    Consumer<Event> sink =
        event -> {
          if (event.phase() == Event.Phase.BEGAN) {
            calls.add(
                event.step().label()
                    + new TreeMap<>(event.call().arguments())
                        .toString()
                        .replace(output.toString(), "OUT")
                        .replaceAll("_\\d{15,}_", "_T_"));
          }
        };
    TestJob job =
        new TestJob(
            (id, path) -> new SQLHadoopMapReduceCommitProtocol(id, path.toString()),
            output,
            Map.of());
    Seam.create(Settings.NONE, getClass().getClassLoader(), sink)
        .actAs(
            Actor.driver("job"),
            () -> {
              job.clear(output).setUp();
              job.attempt(0).write("", "ada").writeAt(new Path("/elsewhere"), "grace").abort();
              job.attempt(0).write("p=0", "ada").commit();
              job.commit();
              job.abort();
              return "";
            });
    assertThat(calls)
        .containsExactly(
            "deleteWithJob{path=OUT, recursive=true}",
            "setupJob{}",
            "setupTask{attempt=attempt_T_0000_m_000000_0}",
            "newTaskTempFile{prefix=, suffix=-c000.txt}",
            "newTaskTempFileAbsPath{dir=/elsewhere, prefix=, suffix=-c001.txt}",
            "abortTask{attempt=attempt_T_0000_m_000000_0}",
            "setupTask{attempt=attempt_T_0000_m_000000_1}",
            "newTaskTempFile{dir=p=0, prefix=, suffix=-c000.txt}",
            "commitTask{attempt=attempt_T_0000_m_000000_1}",
            "onTaskCommit{message=(Map(),Set())}",
            "commitJob{messages=1}",
            "abortJob{}");
    assertThat(new ObservedCommitProtocol(job.protocol()).committerName())
        .contains("org.apache.hadoop.mapreduce.lib.output.FileOutputCommitter");
  }
}
