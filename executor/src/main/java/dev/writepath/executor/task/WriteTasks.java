package dev.writepath.executor.task;

import dev.writepath.job.Condition;
import dev.writepath.job.WriteException;
import dev.writepath.proto.JobSpec;

/** Turns a job, as the driver sent it, into what runs its attempts. */
public final class WriteTasks {
  private WriteTasks() {}

  /**
   * Does the work that all of a job's attempts on this executor share. The job's own classes come
   * from the calling thread's context class loader.
   *
   * @throws WriteException if this executor cannot run the job
   */
  public static TaskRunner prepare(JobSpec spec) {
    return switch (spec.getFlowCase()) {
      case FILE_WRITE -> new FileFormatWriterTask(new PreparedJob(spec), spec.getFileWrite());
      case BATCH_WRITE -> new FileWriterFactory(new PreparedJob(spec), spec.getBatchWrite());
      case HADOOP_WRITE -> new SparkHadoopWriterTask(new PreparedJob(spec), spec.getHadoopWrite());
      case SHUFFLE_MAP -> new ShuffleMapTask(new PreparedJob(spec), spec.getShuffleMap());
      case SURVEY -> new SurveyTask(new PreparedJob(spec), spec.getSurvey());
      case FLOW_NOT_SET ->
          throw Condition.INTERNAL_ERROR.error(
              "This executor does not know the job's kind of write. Run the same version of"
                  + " writepath as the driver.");
    };
  }
}
