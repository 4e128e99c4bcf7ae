/** The cards of a cluster's page: one for each executor, and one for each job. */
import { el } from "dom";

const TONES = { committed: "good", failed: "bad", unknown: "warn" };
const GLYPHS = { good: "✓ ", bad: "✕ ", warn: "△ " };

export function summary(executors, running) {
  const sum = (field) => executors.reduce((total, executor) => total + executor[field], 0);
  return [
    count(executors.length, "executor"),
    `${sum("busySlots")} of ${count(sum("slots"), "slot")} busy`,
    `${count(running.length, "job")} running`,
  ].join(" · ");
}

export function executorCard(executor) {
  const slots = Math.max(executor.slots, ...executor.attempts.map(({ slot }) => slot + 1));
  return el(
    "article",
    { class: "panel executor", "data-executor": executor.id },
    el(
      "header",
      {},
      el("h3", {}, `Executor ${executor.id}`),
      el("span", { class: "muted" }, `pid ${executor.pid}`),
    ),
    el(
      "ol",
      { class: "slots", "aria-label": "Slots" },
      Array.from({ length: slots }, (_, index) =>
        slotItem(executor.attempts.find(({ slot }) => slot === index)),
      ),
    ),
  );
}

export function lossItem({ executor, reason }) {
  return el("li", { class: "cause" }, `Executor ${executor} was lost: ${reason}`);
}

export function jobCard(job) {
  const isRunning = job.status === "running";
  const tone = TONES[job.status] ?? "";
  return el(
    "article",
    { class: "panel job", "data-job": job.id, "data-status": job.status },
    el(
      "header",
      {},
      el("h3", {}, `Job ${job.id}`),
      el("span", { class: `badge ${tone}` }, GLYPHS[tone], job.status),
      el("code", { class: "output" }, job.output),
      job.hasReport && el("a", { href: `jobs/${job.id}` }, "Step by step"),
    ),
    isRunning && el("progress", { value: share(job), "aria-label": `Progress of job ${job.id}` }),
    el("p", { class: "facts" }, facts(job, isRunning)),
    el("code", { class: "muted command", title: job.command }, job.command),
    job.error && el("p", { class: "cause error" }, job.error),
    job.failures.length > 0 && el("ul", { class: "failures" }, job.failures.map(failureItem)),
  );
}

function slotItem(attempt) {
  if (!attempt) {
    return el("li", { class: "slot muted" }, "idle");
  }
  return el(
    "li",
    { class: "slot busy", "data-of-job": attempt.job },
    el(
      "span",
      {},
      attempt.job > 0 && `job ${attempt.job}, `,
      `attempt ${attempt.attempt}`,
      attempt.speculative && ", speculative",
    ),
    el("span", {}, duration(attempt.seconds)),
  );
}

function failureItem({ attempt, executor, reason }) {
  return el(
    "li",
    { class: "cause" },
    el("b", {}, `Attempt ${attempt} on executor ${executor}: `),
    reason,
  );
}

/** A task counts once it is done, and the bytes that it has read count before that. */
function share(job) {
  const read = job.bytesRead / Math.max(1, job.inputBytes);
  return Math.min(1, Math.max(read, job.tasksDone / Math.max(1, job.tasks)));
}

function facts(job, isRunning) {
  return [
    isRunning && job.phase !== "tasks" && job.phase,
    job.tasks > 0 && `${job.tasksDone.toLocaleString("en")} of ${count(job.tasks, "task")}`,
    count(job.rows, "row"),
    job.failedAttempts > 0 && count(job.failedAttempts, "failed attempt"),
    duration(job.seconds),
    `began ${new Date(job.start).toLocaleString()}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

function count(number, noun) {
  return `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
}

function duration(seconds) {
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.floor(seconds / 60)} min`;
}
