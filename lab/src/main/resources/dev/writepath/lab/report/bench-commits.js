/** The charts of commits: how a race ended, and what a growing history costs. */
import { figure, numberTable, roundStep } from "bench-bars";
import { COUNTS, SECONDS, sum, time, whole } from "bench-units";
import { el, svg } from "dom";

/** A long run is drawn as this many points, each the total of some rounds in a row. */
const MOST_POINTS = 40;

/** Failed runs are listed too, since their jobs' outcomes help to explain them. */
export function commitTable(runs) {
  const ranks = ["p50", "p95", "p99"];
  return el(
    "section",
    { class: "panel bench-card bench-wide", "data-chart": "commits" },
    el("h3", {}, "Commits"),
    el("p", { class: "muted" }, "The time of a job commit includes its waits and retries."),
    numberTable(
      "Commits",
      ["protocol", "commits/s", ...ranks, "committed", "retries", "conflicts", "failed"],
      runs.map(({ name, verified, commitsPerSecond, commitSeconds, jobs }) => [
        name,
        ...[commitsPerSecond.toFixed(2), ...ranks.map((rank) => time(commitSeconds[rank]))].map(
          (cell) => (verified ? cell : "-"),
        ),
        ...[jobs.commits, jobs.retries, jobs.conflicts, jobs.failures].map(whole),
      ]),
    ),
  );
}

export function throughputByHistory(runs, rowsPerCommit) {
  return history(
    { id: "throughput", title: "Rows a second as history grows" },
    runs,
    COUNTS,
    (rounds) => (rowsPerCommit * commits(rounds)) / sum(rounds.map((round) => round.seconds)),
  );
}

export function commitTimeByHistory(runs) {
  return history(
    { id: "commit-time", title: "Job commit as history grows" },
    runs,
    SECONDS,
    (rounds) => sum(rounds.map((round) => round.commit * round.commits)) / commits(rounds),
  );
}

function history(card, runs, unit, measure) {
  const lines = runs.map((run) => ({ name: run.name, points: points(run.samples, measure) }));
  const largest = Math.max(...lines.flatMap((line) => line.points.map((point) => point.value)));
  const step = roundStep(Math.max(largest / 5, unit.leastStep));
  const top = Math.max(1, Math.ceil(largest / step)) * step;
  return figure(
    { ...card, note: "All on one vertical scale, against the commits made so far.", wide: true },
    el(
      "div",
      { class: "bench-multiples" },
      lines.map((line) => lineChart(line, top, unit)),
    ),
    numberTable(
      card.title,
      ["protocol", "commits so far", "mean since the row above"],
      lines.flatMap(({ name, points }) =>
        points.map(({ made, value }) => [name, whole(made), unit.value(value)]),
      ),
    ),
  );
}

function points(rounds, measure) {
  const size = Math.ceil(rounds.length / MOST_POINTS);
  const found = [];
  let made = 0;
  for (let start = 0; start < rounds.length; start += size) {
    const some = rounds.slice(start, start + size);
    if (commits(some) > 0) {
      made += commits(some);
      found.push({ made, value: measure(some) });
    }
  }
  return found;
}

function lineChart({ name, points }, top, unit) {
  const [first, last] = [points[0], points.at(-1)];
  const places = points.map(
    ({ made, value }) => `${(100 * made) / last.made},${100 - (100 * value) / top}`,
  );
  return el(
    "div",
    { class: "bench-line", "data-line": name },
    el("h4", {}, name),
    el("span", {}, unit.tick(top, top)),
    svg(
      "svg",
      {
        viewBox: "0 0 100 100",
        preserveAspectRatio: "none",
        role: "img",
        "aria-label": `${name}: from ${unit.value(first.value)} to ${unit.value(last.value)}`,
      },
      // The first point is given twice, so that a line of one point still shows as a dot.
      svg("polyline", { points: [places[0], ...places].join(" ") }),
    ),
    el("p", {}, el("span", {}, 0), el("span", {}, `${whole(last.made)} commits`)),
  );
}

function commits(rounds) {
  return sum(rounds.map((round) => round.commits));
}
