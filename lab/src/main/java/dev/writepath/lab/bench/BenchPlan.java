package dev.writepath.lab.bench;

import dev.writepath.commit.preset.Preset;
import java.util.List;

/**
 * What to measure: one workload, under each protocol with each number of executors.
 *
 * @param protocols presets or class names; with none, the presets that suit the store
 * @param warmups how many writes of each run are checked and not timed
 * @param dir a folder on any store, of which only a fresh sub-folder is touched
 */
public record BenchPlan(
    Workload workload,
    List<String> protocols,
    List<Integer> executors,
    int warmups,
    int repeats,
    String dir) {
  public BenchPlan {
    protocols = protocols.stream().map(BenchPlan::spelling).distinct().toList();
    executors = executors.stream().distinct().toList();
    Workload.require(!protocols.contains(""), "--protocol has an empty name.");
    Workload.require(!executors.isEmpty(), "--executors names no number.");
    executors.forEach(count -> Workload.requireAtLeast(1, count, "--executors"));
    Workload.requireAtLeast(0, warmups, "--warmups");
    Workload.requireAtLeast(1, repeats, "--repeats");
  }

  /** Those named, or else the {@code suited} ones that can write the format. */
  List<String> protocolsAmong(List<String> suited) {
    boolean fitsTables = workload.format().equals("parquet");
    return protocols.isEmpty()
        ? suited.stream().filter(name -> fitsTables || !name.equals(Preset.TABLE.label())).toList()
        : protocols;
  }

  private static String spelling(String protocol) {
    return Preset.named(protocol.strip()).map(Preset::label).orElse(protocol.strip());
  }
}
