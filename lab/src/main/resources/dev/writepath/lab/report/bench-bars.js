/** Stacked bars and tables of numbers. They are HTML, so their text keeps its size at any width. */
import { sum } from "bench-units";
import { el } from "dom";

/**
 * @typedef {{label: string, fill: string}} Series `fill` names a colour and pattern in bench.css
 * @typedef {{min: number, median: number, max: number}} Range
 * @typedef {{label: string, values: number[], end: string, range?: Range}} Bar one value a series
 */

/** A card with a chart, and under it the same numbers as a table. */
export function figure({ id, title, note, wide, more = "The numbers" }, chart, numbers) {
  return el(
    "section",
    { class: wide ? "panel bench-card bench-wide" : "panel bench-card", "data-chart": id },
    el("h3", {}, title),
    el("p", { class: "muted" }, note),
    chart,
    el("details", {}, el("summary", {}, more), numbers),
  );
}

/** @param {Series[]} series */
export function legend(series) {
  return el(
    "ul",
    { class: "bench-legend" },
    series.map(({ label, fill }) => el("li", {}, el("i", { "data-fill": fill }), label)),
  );
}

/**
 * @param {Series[]} series
 * @param {Bar[]} bars
 * @param unit an axis of bench-units
 * @param {number} [largest] what the axis must reach, for charts that share a scale
 */
export function barChart(series, bars, unit, largest = Math.max(...bars.map(reach))) {
  const step = roundStep(Math.max(largest / 5, unit.leastStep));
  const end = Math.max(largest, step);
  const steps = end / step;
  const share = (value) => `${(100 * value) / end}%`;
  const segment = (value, i) =>
    value > 0 &&
    el("i", {
      "data-fill": series[i].fill,
      title: `${series[i].label}: ${unit.value(value)}`,
      style: { width: share(value) },
    });
  const whisker = ({ min, median, max }) =>
    el(
      "div",
      { class: "bench-range", title: `${unit.value(min)} to ${unit.value(max)}` },
      el("span", { style: { left: share(min), width: share(max - min) } }),
      el("b", { style: { left: share(median) } }),
    );
  return el(
    "div",
    {
      class: "bench-bars",
      style: { "--steps": steps },
      role: "img",
      "aria-label": bars.map((bar) => `${bar.label}: ${bar.end}`).join("; "),
    },
    bars.map((bar) => [
      el("span", { class: "bench-label" }, bar.label),
      el(
        "div",
        { class: "bench-track", "data-bar": bar.label },
        el("div", { class: "bench-stack" }, bar.values.map(segment)),
        bar.range && whisker(bar.range),
      ),
      el("span", { class: "bench-end" }, bar.end),
    ]),
    el(
      "div",
      { class: "bench-axis" },
      Array.from({ length: Math.floor(steps) + 1 }, (_, i) =>
        el("span", { style: { left: share(i * step) } }, i === 0 ? 0 : unit.tick(i * step, end)),
      ),
    ),
  );
}

/** The first cell of each row heads it. A table too wide for its card scrolls within it. */
export function numberTable(label, headings, rows) {
  const row = ([name, ...cells]) =>
    el(
      "tr",
      {},
      el("th", { scope: "row" }, name),
      cells.map((cell) => el("td", {}, cell)),
    );
  const heading = (text) => el("th", { scope: "col" }, text);
  return el(
    "div",
    { class: "bench-table", role: "region", tabindex: 0, "aria-label": label },
    el(
      "table",
      {},
      el("thead", {}, el("tr", {}, headings.map(heading))),
      el("tbody", {}, rows.map(row)),
    ),
  );
}

function reach(bar) {
  return Math.max(sum(bar.values), bar.range?.max ?? 0);
}

/** The least of 1, 2 and 5 times a power of ten that is no smaller than `least`. */
export function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => step >= least);
}
