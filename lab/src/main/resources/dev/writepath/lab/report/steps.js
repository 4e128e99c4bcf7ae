/** Questions about one step of a run. */

/** Reads, syncs, and the calls that committers make in case there is something to do. */
const IDLE_CALLS = new Set([
  "stat",
  "list",
  "listUploads",
  "open",
  "loadPointer",
  "sync",
  "mkdirs",
  "delete",
]);

/** Whether the step changes the store, or what a reader finds in it. */
export function isChange(step) {
  return Boolean(step.changes?.length || step.reader?.show?.length || step.reader?.hide?.length);
}

export function isFault(step) {
  return step.kind === "fault" || Boolean(step.failed);
}

/** Whether the step is the fault lab's word on what it did, which belongs to no process. */
export function isInjected(step) {
  return step.kind === "fault" && step.name === "fault";
}

/** A run that ended well names its fault as `wrongAt`, which is where to look but not a wrong turn. */
export function isWrong(run, index) {
  return index === run.wrongAt && !["safe", "not-applicable"].includes(run.verdict);
}

/** Whether the step is a store call that leaves all as it was, which a newcomer can do without. */
export function isQuiet(run, index) {
  const step = run.steps[index];
  return (
    step.kind === "store" &&
    IDLE_CALLS.has(step.name) &&
    !isChange(step) &&
    !isFault(step) &&
    !step.say &&
    index !== run.wrongAt
  );
}

/**
 * A test for the steps that tell one task's story: its attempts, the job's own calls around them,
 * and the driver's store calls on its files.
 *
 * @param {number} task
 */
export function concernsTask(task) {
  const itsFile = new RegExp(`(_m_|part-|task-)0*${task}(?!\\d)`);
  return (step) => {
    if (step.attempt) {
      return Number.parseInt(step.attempt, 10) === task;
    }
    return step.kind !== "store" || itsFile.test(step.details?.path ?? step.label ?? "");
  };
}
