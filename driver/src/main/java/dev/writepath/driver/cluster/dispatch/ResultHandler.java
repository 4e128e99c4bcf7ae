package dev.writepath.driver.cluster.dispatch;

import dev.writepath.proto.TaskOutput;
import java.io.IOException;

/** Takes each task's result exactly once, on the thread that called {@link Cluster#run}. */
@FunctionalInterface
public interface ResultHandler {
  void accept(int partition, TaskOutput output) throws IOException;
}
