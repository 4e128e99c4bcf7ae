/** The entry point of a cluster's page: asks the driver for its state, again and again. */
import { el, fill } from "dom";
import { executorCard, jobCard, lossItem, summary } from "live-views";
import { themeSwitch } from "theme";

const PAUSE_MILLIS = 500;
const PATIENCE_MILLIS = 10_000;

const title = el("h1");
const totals = el("span", { class: "muted totals" });
const sources = new WeakMap();

/** Redraws only the items that changed, so that a selection or the focus stays where it is. */
function update(id, items, draw) {
  const parent = document.getElementById(id);
  const texts = items.map((item) => JSON.stringify(item));
  const wanted = new Set(texts);
  [...parent.children]
    .filter((old) => !wanted.has(sources.get(old)))
    .forEach((old) => old.remove());
  items.forEach((item, index) => {
    const present = parent.children[index] ?? null;
    if (sources.get(present) !== texts[index]) {
      sources.set(parent.insertBefore(draw(item), present), texts[index]);
    }
  });
}

function show(state) {
  const running = state.jobs.filter((job) => job.status === "running");
  const finished = state.jobs.filter((job) => job.status !== "running").reverse();
  document.title = `Cluster ${state.name}`;
  title.textContent = document.title;
  totals.textContent = summary(state.executors, running);
  update("executors", state.executors, executorCard);
  update("losses", state.losses, lossItem);
  update("running", running, jobCard);
  update("finished", finished, jobCard);
}

async function ask() {
  try {
    const answer = await fetch("state", { signal: AbortSignal.timeout(PATIENCE_MILLIS) });
    return answer.ok ? await answer.json() : null;
  } catch {
    return null;
  }
}

async function poll() {
  const state = await ask();
  setTimeout(poll, state ? PAUSE_MILLIS : PATIENCE_MILLIS);
  document.getElementById("silence").hidden = state !== null;
  if (state) {
    show(state);
  }
}

fill(document.getElementById("masthead"), title, totals, themeSwitch());
poll();
