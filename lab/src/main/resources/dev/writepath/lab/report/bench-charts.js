/** The benchmark's charts. Each takes verified runs, which have a `name` beside their JSON fields. */
import { barChart, figure, legend, numberTable } from "bench-bars";
import { COUNTS, SECONDS, sum, time, whole } from "bench-units";
import { el } from "dom";

const SETUP = { key: "setup", label: "job setup", fill: "dots" };
const TASKS = { key: "tasks", label: "tasks", fill: "solid" };
const TASK_COMMIT = { key: "taskCommit", label: "task commit", fill: "lines" };
const COMMIT = { key: "commit", label: "job commit", fill: "hatch" };
const PHASES = [SETUP, TASKS, TASK_COMMIT, COMMIT];

export function timeByPhase(runs) {
  const series = [SETUP, TASKS, COMMIT];
  const phases = (run) => [
    median(run.samples.map((sample) => sample.setup)),
    run.seconds.tasks,
    run.seconds.commit,
  ];
  const bars = runs.map((run) => ({
    label: run.name,
    values: phases(run),
    range: run.samples.length > 1 ? run.jobSeconds : undefined,
    end: time(run.jobSeconds.median),
  }));
  const spread = bars.some((bar) => bar.range)
    ? "The line runs from the shortest round of writes to the longest, with a dot at the median."
    : "There was one write, so its spread is unknown.";
  return figure(
    { id: "time", title: "Time by phase", note: `Medians, on running executors. ${spread}` },
    [legend(series), barChart(series, bars, SECONDS)],
    numberTable(
      "Time by phase",
      ["protocol", ...labels(series), "shortest", "median", "longest"],
      runs.map((run) => {
        const { min, median, max } = run.jobSeconds;
        return [run.name, ...[...phases(run), min, median, max].map(time)];
      }),
    ),
  );
}

export function callsByPhase(runs) {
  const bars = runs.map((run) => callBar(run, (calls) => sum(Object.values(calls))));
  return figure(
    {
      id: "phases",
      title: "Store calls by phase",
      note: "Those of the median round of writes. Tasks make theirs side by side, but job commit is the driver's alone, and the whole job waits for it.",
    },
    [legend(PHASES), barChart(PHASES, bars, COUNTS)],
    numberTable("Store calls by phase", ["protocol", ...labels(PHASES), "all"], bars.map(callRow)),
  );
}

export function callsByKind(runs) {
  const most = (kind) => Math.max(...runs.map((run) => run.storeCalls[kind] ?? 0));
  const kinds = [...new Set(runs.flatMap((run) => Object.keys(run.storeCalls)))];
  kinds.sort((a, b) => most(b) - most(a));
  const barsOf = (kind) => runs.map((run) => callBar(run, (calls) => calls[kind] ?? 0));
  const multiple = (kind) =>
    el("div", {}, el("h4", {}, kind), barChart(PHASES, barsOf(kind), COUNTS, most(kinds[0])));
  return figure(
    {
      id: "kinds",
      title: "Store calls by kind",
      note: "All on one scale. On an object store a rename copies the data.",
      wide: true,
    },
    [legend(PHASES), el("div", { class: "bench-multiples" }, kinds.map(multiple))],
    numberTable(
      "Store calls by kind",
      ["kind", "protocol", ...labels(PHASES), "all"],
      kinds.flatMap((kind) => barsOf(kind).map((bar) => [kind, ...callRow(bar)])),
    ),
  );
}

export function taskPercentiles(runs) {
  const series = [
    { key: "p50", label: "up to p50", fill: "solid" },
    { key: "p95", label: "p50 to p95", fill: "tail" },
    { key: "p99", label: "p95 to p99", fill: "far-tail" },
    { key: "max", label: "p99 to max", fill: "outline" },
  ];
  const marks = (run) => series.map(({ key }) => run.taskSeconds[key]);
  const bars = runs.map((run) => ({
    label: run.name,
    values: marks(run).map((mark, i, all) => mark - (all[i - 1] ?? 0)),
    end: time(run.taskSeconds.p50),
  }));
  return figure(
    {
      id: "tasks",
      title: "Task times",
      note: "Half of the attempts end within the solid part, whose length is at the right. The slowest ends with the bar.",
    },
    [legend(series), barChart(series, bars, SECONDS)],
    numberTable(
      "Task times",
      ["protocol", ...series.map(({ key }) => key)],
      runs.map((run) => [run.name, ...marks(run).map(time)]),
    ),
  );
}

function callBar(run, countOf) {
  const values = PHASES.map(({ key }) => countOf(run.storeCallsByPhase[key] ?? {}));
  return { label: run.name, values, end: whole(sum(values)) };
}

function callRow(bar) {
  return [bar.label, ...bar.values.map(whole), bar.end];
}

function labels(series) {
  return series.map(({ label }) => label);
}

function median(numbers) {
  const sorted = numbers.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)] + sorted[Math.ceil(middle)]) / 2;
}
