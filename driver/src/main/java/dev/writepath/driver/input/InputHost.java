package dev.writepath.driver.input;

import dev.writepath.job.Settings;
import dev.writepath.proto.SurveySpec;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;

/** The caller of input planning: a job, or a reader in the driver's own process. */
public interface InputHost {
  Settings settings();

  Configuration conf();

  /** How many tasks can run at once, which bounds the size of a split. */
  int slots();

  void warn(String message);

  /** Receives what was detected about the input, such as its format and delimiter. */
  default void detected(List<String> phrases) {}

  /** Whether it checks {@link SampledTypes} as it writes, and can start again if they are wrong. */
  default boolean maySample() {
    return false;
  }

  /** Hears that whatever follows rests on a sample. */
  default void tookSample() {}

  /** Runs each task of a survey on an executor and returns what they saved, if it has executors. */
  default Optional<List<byte[]>> surveyOnExecutors(Input input, SurveySpec survey)
      throws IOException {
    return Optional.empty();
  }
}
