package dev.writepath.cli.write;

import dev.writepath.cli.console.Json;
import dev.writepath.job.WritePlan;
import dev.writepath.job.WriteResult;
import dev.writepath.text.Amounts;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.StringJoiner;

/** What {@code --dry-run} prints. */
final class PlanReport {
  private static final int TASKS_SHOWN = 20;

  private PlanReport() {}

  static Map<String, Object> fields(WritePlan plan) {
    return Json.object(
        "dryRun",
        true,
        "schema",
        plan.schema(),
        "partitioning",
        partitioning(plan.partitioning()),
        "plannedTasks",
        plan.tasks().stream()
            .map(task -> Json.object("bytes", task.bytes(), "files", task.files()))
            .toList(),
        "replaces",
        plan.replaced().stream()
            .map(
                old ->
                    Json.object(
                        "location",
                        old.location(),
                        "files",
                        old.files(),
                        "bytes",
                        old.bytes(),
                        "onlyPartitionsWritten",
                        old.onlyPartitionsWritten()))
            .toList());
  }

  static String text(WriteResult result, WritePlan plan, String output) {
    StringJoiner text = new StringJoiner("\n");
    if (!result.detected().isEmpty()) {
      text.add("Detected: " + String.join(", ", result.detected()));
    }
    text.add("Schema: " + plan.schema());
    text.add("Partitioning: " + describe(plan.partitioning()));
    text.add("Tasks: " + plan.tasks().size());
    for (int i = 0; i < Math.min(TASKS_SHOWN, plan.tasks().size()); i++) {
      WritePlan.Task task = plan.tasks().get(i);
      String files =
          task.files().size() == 1
              ? task.files().get(0)
              : Amounts.count(task.files().size(), "file");
      text.add("  %s: %s of %s".formatted(i, Amounts.bytes(task.bytes()), files));
    }
    if (plan.tasks().size() > TASKS_SHOWN) {
      text.add("  and " + (plan.tasks().size() - TASKS_SHOWN) + " more");
    }
    for (WritePlan.Replaced old : plan.replaced()) {
      text.add(
          "Would replace %s%s (%s) in %s"
              .formatted(
                  old.onlyPartitionsWritten() ? "the partitions that get rows, of " : "",
                  Amounts.count(old.files(), "file"),
                  Amounts.bytes(old.bytes()),
                  old.location()));
    }
    if (plan.replaced().isEmpty()) {
      text.add("Would replace nothing");
    }
    String verdict =
        plan.skips()
            ? "Would skip " + output + ", which exists."
            : "Would write to %s with protocol %s.".formatted(output, result.protocol());
    return text.add(verdict + " This was a dry run, and nothing was changed.").toString();
  }

  private static Map<String, Object> partitioning(WritePlan.Partitioning layout) {
    Map<String, Object> fields = new LinkedHashMap<>(Map.of("columns", layout.columns()));
    layout.buckets().ifPresent(count -> fields.put("buckets", count));
    layout.targetFileSize().ifPresent(bytes -> fields.put("targetFileSize", bytes));
    return fields;
  }

  private static String describe(WritePlan.Partitioning layout) {
    StringJoiner text = new StringJoiner(", ");
    text.add(layout.columns().isEmpty() ? "none" : "by " + String.join("/", layout.columns()));
    layout.buckets().ifPresent(count -> text.add(Amounts.count(count, "bucket")));
    return text.add(
            layout.targetFileSize().isPresent()
                ? "gathered into files of about "
                    + Amounts.bytes(layout.targetFileSize().getAsLong())
                : "each task writes its own files")
        .toString();
  }
}
