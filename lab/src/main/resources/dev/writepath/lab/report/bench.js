/** The view of `bench`: what was found, and then the figures behind it. */
import { barChart, figure, legend, numberTable } from "bench-bars";
import { callsByKind, callsByPhase, taskPercentiles, timeByPhase } from "bench-charts";
import { commitTable, commitTimeByHistory, throughputByHistory } from "bench-commits";
import { COUNTS, count, instant, time, whole } from "bench-units";
import { el, fill } from "dom";
import { VERDICTS, shortName, verdictLegend, verdictMark } from "verdict-mark";

export function renderBench(container, { bench }) {
  const nameOf = namer(bench.runs);
  const protocols = bench.runs.map((run) => run.protocol);
  const runs = bench.runs.map((run) => ({
    ...run,
    name: nameOf(run),
    protocol: shortName(run.protocol, protocols),
  }));
  const verified = runs.filter((run) => run.verified);
  const counted = verified.filter((run) => Object.keys(run.storeCalls).length > 0);
  const judged = runs.filter(
    (run) => run.verdicts?.length && run === runs.find((other) => other.protocol === run.protocol),
  );
  const lasted = bench.workload.durationSeconds > 0 && verified.length > 0;
  fill(
    container,
    el(
      "div",
      { class: "bench" },
      heading(bench),
      runs.filter((run) => !run.verified).map(failure),
      lasted && [throughputByHistory(verified, bench.workload.rows), commitTimeByHistory(verified)],
      findsRows(bench.workload) && commitTable(runs),
      verified.length > 0 && timeByPhase(verified),
      counted.length > 0 && callsByPhase(counted),
      findings(bench.findings),
      verified.length > 0 && taskPercentiles(verified),
      bench.comparison && comparison(bench.comparison, nameOf),
      judged.length > 0 && safety(judged),
      counted.length > 0 && callsByKind(counted),
      verified.length > 0 && summary(verified),
    ),
  );
}

/** A name says no more than it takes to tell the runs apart. */
function namer(runs) {
  const countsDiffer = runs.some((run) => run.executors !== runs[0].executors);
  const protocols = runs.map((run) => run.protocol);
  return ({ protocol, executors }) =>
    shortName(protocol, protocols) + (countsDiffer ? `, ${executors} exec` : "");
}

/** Whether the writes went to a destination that held rows. An older report has no mode. */
function findsRows({ mode = "errorifexists" }) {
  return mode !== "errorifexists";
}

function heading({ workload, store, cores, repeats, warmups, began, settings }) {
  const { rows, format, tasks, partitions, latencyMillis } = workload;
  const { source, rowWidth, skew, layout, mode, writers, durationSeconds } = workload;
  const details = [
    source,
    rowWidth && `${whole(rowWidth)} bytes a row`,
    skew && `skew ${skew}`,
    layout,
    findsRows(workload) && `mode ${mode} with ${count(writers, "writer")}`,
  ].filter(Boolean);
  const timed =
    durationSeconds > 0
      ? `${time(durationSeconds)} of commits`
      : count(repeats, writers > 1 ? "timed round" : "timed write");
  const folders = partitions > 0 ? ` and ${count(partitions, "partition")}` : "";
  const delay = latencyMillis > 0 ? ` with ${time(latencyMillis / 1000)} added to each call` : "";
  return el(
    "header",
    { class: "bench-wide" },
    el("h2", {}, `${count(rows, "row")} as ${format} in ${count(tasks, "task")}${folders}`),
    details.length > 0 && el("p", {}, details.join(", ")),
    el(
      "p",
      { class: "muted" },
      `On ${store}://${delay}. ${timed} after ${count(warmups, "warm-up")}, `,
      `on ${count(cores, "core")}, at ${instant(began)}.`,
      Object.entries(settings).map(([key, value]) => [" ", el("code", {}, `${key}=${value}`)]),
    ),
  );
}

function failure({ name, error }) {
  return el(
    "section",
    { class: "panel bench-card bench-wide bench-failure" },
    el("h3", {}, `${name} failed, and is left out of the charts`),
    error && el("p", {}, el("code", {}, error.condition), " ", error.message),
  );
}

function findings(sentences) {
  return el(
    "section",
    { class: "panel bench-card bench-findings" },
    el("h3", {}, "Findings"),
    el(
      "ul",
      {},
      sentences.map((sentence) => el("li", {}, sentence)),
    ),
  );
}

function summary(runs) {
  const megabytes = (bytes) => `${(bytes / 1e6).toFixed(1)} MB`;
  return el(
    "section",
    { class: "panel bench-card bench-wide", "data-chart": "rates" },
    el("h3", {}, "Rates and memory"),
    el("p", { class: "muted" }, "Each output was read back and checked. Rates leave out start-up."),
    numberTable(
      "Rates and memory",
      ["protocol", "executors", "slots", "rows/s", "MB/s", "files", "start-up", "executor memory"],
      runs.map((run) => [
        run.protocol,
        run.executors,
        run.slots ?? "-",
        whole(run.rowsPerSecond),
        run.megabytesPerSecond.toFixed(1),
        whole(run.files),
        time(run.seconds.startup),
        megabytes(run.peakMemoryBytes.executors),
      ]),
    ),
  );
}

function comparison({ began, differences, changes, unmatched, noise }, nameOf) {
  const series = [
    { label: "then", fill: "outline" },
    { label: "now", fill: "solid" },
  ];
  const bars = changes.flatMap((change) => {
    const [then, now] = [change.then.rowsPerSecond, change.now.rowsPerSecond];
    return [
      { label: `${nameOf(change)}: then`, values: [then, 0], end: whole(then) },
      { label: "now", values: [0, now], end: `${change.speedup.toFixed(2)}×, ${trend(change)}` },
    ];
  });
  const both = (change, show) => `${show(change.then)} → ${show(change.now)}`;
  return figure(
    {
      id: "comparison",
      title: "Rows a second, then and now",
      note: [
        `Beside the run of ${instant(began)}. A change counts only if `,
        noise === undefined
          ? "the two spreads do not overlap."
          : `a t-test finds it, allowing for ${whole(100 * noise)}% of noise between invocations.`,
        differences.length > 0 && el("b", {}, ` The two are not alike: ${differences.join("; ")}.`),
        unmatched.length > 0 && ` Not compared: ${unmatched.join(", ")}.`,
      ],
    },
    bars.length > 0 && [legend(series), barChart(series, bars, COUNTS)],
    numberTable(
      "Then and now",
      ["protocol", "rows/s", "job commit", "store calls"],
      changes.map((change) => [
        nameOf(change),
        both(change, (side) => whole(side.rowsPerSecond)),
        both(change, (side) => time(side.seconds.commit)),
        both(change, (side) => whole(side.storeCalls)),
      ]),
    ),
  );
}

function trend({ speedup, beyondSpread }) {
  if (!beyondSpread) {
    return "level";
  }
  return speedup > 1 ? "faster" : "slower";
}

function safety(runs) {
  const verdictOf = (run, scenario) => run.verdicts.find((v) => v.scenario === scenario)?.verdict;
  const scenarios = [...new Set(runs.flatMap((run) => run.verdicts.map((v) => v.scenario)))];
  const tally = (run, verdict) => run.verdicts.filter((v) => v.verdict === verdict).length;
  const verdicts = Object.keys(VERDICTS);
  return figure(
    {
      id: "safety",
      title: "Under faults",
      note: `Verdicts in ${count(scenarios.length, "scenario")} of the fault lab, on the same store.`,
      more: "Each scenario",
    },
    numberTable(
      "Verdicts",
      ["protocol", ...verdicts.map(verdictMark)],
      runs.map((run) => [run.protocol, ...verdicts.map((v) => tally(run, v))]),
    ),
    [
      verdictLegend(),
      numberTable(
        "Verdicts by scenario",
        ["scenario", ...runs.map((run) => run.protocol)],
        scenarios.map((scenario) => [
          scenario,
          ...runs.map((run) => verdictOf(run, scenario)).map((v) => v && verdictMark(v)),
        ]),
      ),
    ],
  );
}
