package dev.writepath.commit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.writepath.commit.hadoop.HadoopMapReduceCommitProtocol;
import dev.writepath.job.Condition;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProtocolLoaderTest {
  private static final String NESTED = "dev.writepath.commit.ProtocolLoaderTest$";

  public static final class OneArgument extends HadoopMapReduceCommitProtocol {
    private static final long serialVersionUID = 1L;

    public OneArgument(String path) {
      super("job", path);
    }
  }

  public static final class Failing extends HadoopMapReduceCommitProtocol {
    private static final long serialVersionUID = 1L;

    public Failing(String jobId, String path) {
      super(jobId, path);
      throw new IllegalStateException("no licence");
    }
  }

  @Test
  void sparksNamesSelectOurClasses() {
    assertThat(
            FileCommitProtocol.resolve(
                "org.apache.spark.internal.io.HadoopMapReduceCommitProtocol"))
        .isEqualTo(HadoopMapReduceCommitProtocol.class);
  }

  @ParameterizedTest
  @CsvSource({
    "example.Missing, --jars",
    "java.lang.String, does not extend",
    "dev.writepath.commit.ObservedCommitProtocol, java.io.Serializable",
    NESTED + "OneArgument, no suitable constructor",
    NESTED + "Failing, no licence"
  })
  void anUnusableClassIsNamedWithTheReason(String className, String reason) {
    assertThatThrownBy(() -> FileCommitProtocol.instantiate(className, "job", "/out"))
        .hasFieldOrPropertyWithValue("condition", Condition.CANNOT_LOAD_CLASS)
        .hasMessageContainingAll(className, reason);
  }

  @Test
  void classesComeFromTheContextClassLoader() {
    Thread thread = Thread.currentThread();
    ClassLoader usual = thread.getContextClassLoader();
    thread.setContextClassLoader(ClassLoader.getPlatformClassLoader());
    try {
      assertThatThrownBy(() -> FileCommitProtocol.resolve(NESTED + "Failing"))
          .hasMessageContaining("was not found");
    } finally {
      thread.setContextClassLoader(usual);
    }
  }
}
