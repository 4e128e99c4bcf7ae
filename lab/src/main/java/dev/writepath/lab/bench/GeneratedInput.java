package dev.writepath.lab.bench;

import dev.writepath.format.generated.GeneratedRows;
import dev.writepath.job.WriteRequest;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;

/** Generated rows, which differ from job to job and are read back with none of our decoders. */
final class GeneratedInput implements BenchInput {
  private final Workload workload;
  private final Map<Integer, Map<Long, OutputDigest>> partitionsByJob = new HashMap<>();

  GeneratedInput(Workload workload) {
    this.workload = workload;
  }

  @Override
  public Workload workload() {
    return workload;
  }

  @Override
  public WriteRequest.Builder request(int job) {
    return rows(job).request().format(workload.format());
  }

  @Override
  public OutputDigest rowsOf(int job, BenchOutput output) throws IOException {
    return OutputDigest.sum(partitions(job).values());
  }

  @Override
  public OutputDigest untouched() throws IOException {
    Map<Long, OutputDigest> left = new HashMap<>(partitions(FILL));
    left.keySet().removeAll(partitions(0).keySet());
    return OutputDigest.sum(left.values());
  }

  @Override
  public OutputDigest read(BenchOutput output) throws IOException {
    return output.readGenerated();
  }

  private Map<Long, OutputDigest> partitions(int job) throws IOException {
    Map<Long, OutputDigest> known = partitionsByJob.get(job);
    if (known == null) {
      known = Checksum.byPartition(rows(job));
      partitionsByJob.put(job, known);
    }
    return known;
  }

  /** A dynamic overwrite finds one partition more than it writes, and has to leave that one. */
  private GeneratedRows rows(int job) {
    boolean oneMore = job == FILL && workload.mode() == Mode.DYNAMIC && workload.partitions() > 0;
    return new GeneratedRows(
        workload.rows(),
        workload.tasks(),
        workload.partitions() + (oneMore ? 1 : 0),
        workload.seed() + job,
        workload.rowWidth(),
        workload.skew());
  }
}
