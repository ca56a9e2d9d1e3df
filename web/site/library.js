// Asks the library, which runs in a pool of workers so that no search holds up the page or another.

/** @import { Answers, Work } from "./types.js" */

const MOST_WORKERS = 6;
/** A search that is no longer wanted gets this long to end, since a new worker takes time too. */
const GRACE_MS = 100;
/** A module never gives memory back, so a worker that has searched this long is replaced. */
const LONG_SEARCH_MS = 2000;

export const compiled = fetch("keymaze_bg.wasm").then(async (response) => {
  if (!response.ok) throw new Error(`cannot load the library: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
});

/** @type {Worker[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;

/** @param {WebAssembly.Module} module */
function startWorker(module) {
  const worker = new Worker("worker.js", { type: "module" });
  worker.postMessage(module);
  return worker;
}

/**
 * @param {Worker} worker
 * @param {object} request
 * @param {AbortSignal | undefined} signal
 * @returns {Promise<{value?: any, fault?: unknown, isBroken?: boolean}>}
 */
function exchange(worker, request, signal) {
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => resolve({ fault: new Error("cannot start a worker"), isBroken: true });
    signal?.addEventListener("abort", () => setTimeout(resolve, GRACE_MS, { isBroken: true }));
    worker.postMessage(request);
  });
}

/**
 * Rejects with a fault, or once the signal is aborted, with its reason.
 * @template {keyof Answers} Verb
 * @param {Verb} verb
 * @param {object} details
 * @param {AbortSignal} [signal]
 * @returns {Promise<Answers[Verb]>}
 */
export async function ask(verb, details, signal) {
  const module = await compiled;
  while (busy >= MOST_WORKERS) await new Promise((resolve) => waiting.push(() => resolve(null)));
  signal?.throwIfAborted();
  const [worker, begun] = [idle.pop() ?? startWorker(module), performance.now()];
  busy += 1;
  const { value, fault, isBroken } = await exchange(worker, { verb, ...details }, signal);
  busy -= 1;
  if (isBroken || performance.now() - begun > LONG_SEARCH_MS) worker.terminate();
  else idle.push(worker);
  for (const wake of waiting.splice(0)) wake();
  signal?.throwIfAborted();
  if (fault) throw fault;
  return value;
}

/**
 * The work as the library reads it.
 * @param {Work} work
 * @param {object} defaults For options that the user has left empty.
 */
export function inputOf({ text, name, parts, level, options }, defaults = {}) {
  const given = Object.fromEntries(Object.entries(options).filter(([, value]) => value.trim()));
  // A puzzle has its own legend.
  if (given.puzzle) delete given.legend;
  const typed = { ...given, split_start: Boolean(options.split_start) };
  return { text, name, parts, level, options: { max_memory: "512M", ...defaults, ...typed } };
}

/**
 * The same with a time limit. A check gets none unasked, since it would spend it all on routes.
 * @param {Work} work
 */
export const timedInputOf = (work, defaults = {}) => inputOf(work, { timeout: 10, ...defaults });
