// The user's work, and its history.

/** @import { Work } from "./types.js" */

import { recall, remember, shelve } from "./storage.js";
import { notify } from "./words.js";

const MOST_VERSIONS = 1000;
/** So many versions outlast a reload, or fewer if they have more letters than can be stored quickly. */
const [SAVED_VERSIONS, SAVED_LETTERS] = [30, 1 << 18];

/** @type {Work} */
export const BLANK = { text: "", name: "", parts: {}, level: "0", options: {}, supplied: "", moves: [] };

/**
 * @param {any} value From storage or a link.
 * @returns {value is Work}
 */
export function isWork(value) {
  /** @type {(group: unknown) => boolean} */
  const hasTexts = (group) =>
    group instanceof Object && Object.values(group).every((it) => typeof it === "string");
  const { text, name, level, parts, options, moves } = value ?? {};
  return [[text, name, level], parts, options, moves].every(hasTexts) && Array.isArray(moves);
}

/** @type {Work[]} The last is the present one. */
const versions = [recall("work")].flat().filter(isWork);
/** @type {Work[]} */
const undone = [];
/** @type {unknown} */
let lastGesture;
/** @type {WeakMap<Work, string>} The versions of a level that was edited here share a place on the shelf. */
const shelfIds = new WeakMap();
/** @type {() => Promise<void>} */
let show = async () => {};

export const work = () => versions.at(-1) ?? BLANK;
export const canUndo = () => versions.length > 1;
export const canRedo = () => undone.length > 0;

/** The legend, if it is the user's own. It outlasts the level, as one that came with the level does not. */
export function ownLegend() {
  const { options, supplied } = work();
  return options.legend === supplied ? "" : (options.legend ?? "");
}

/**
 * The user's own legend, if it can serve a level of the sort that comes next.
 * @param {"text" | "map" | "graphviz" | "other"} sort
 */
export function legendFor(sort) {
  const signs = { text: /^\s*(\[?tiles|inherit|default|sokoban|arrows)/m, map: /^\s*(\[\[)?match/m, graphviz: /^\s*\[?rooms/m };
  if (sort !== "other" && signs[sort].test(ownLegend())) return ownLegend();
  if (ownLegend().trim()) notify("Your legend stays with the last level. Undo brings both back.");
  return "";
}

/** Makes the next edit the first of another level, so that this one keeps its place on the shelf. */
export const leaveOnShelf = () => shelfIds.delete(work());

/** @param {typeof show} listener */
export function onChange(listener) {
  show = listener;
}

function changed() {
  const letters = work().text.length + Object.values(work().parts).join("").length;
  const counts = [Math.min(Math.ceil(SAVED_LETTERS / (letters + 1)), SAVED_VERSIONS), 1];
  const id = shelfIds.get(work());
  if (!counts.some((count) => remember("work", versions.slice(-count))) || (id && !shelve(id, work()))) {
    notify("This browser cannot keep the level. Save it, or delete some under Recent.");
  }
  return show();
}

/** @type {(next: Work, gesture?: unknown) => Promise<void>} */
async function push(next, gesture) {
  if (JSON.stringify(next) === JSON.stringify(work())) return;
  if (gesture && gesture === lastGesture) versions.pop();
  if (versions.push(next) > MOST_VERSIONS) versions.shift();
  [lastGesture, undone.length] = [gesture, 0];
  await changed();
}

/**
 * Resolves when the page shows the edit. One that changes the level ends the walk.
 * @param {Partial<Work>} changes
 * @param {unknown} [gesture] Edits in a row with the same one are undone together.
 */
export function edit(changes, gesture) {
  const next = { ...work(), ...changes };
  const isNew = !isSameLevel(next, work());
  if (isNew) Object.assign(next, { moves: [], isExample: undefined });
  const id = shelfIds.get(work()) ?? (isNew && `${Date.now()}-${Math.random()}`);
  if (id) shelfIds.set(next, id);
  return push(next, gesture);
}

/** @type {(changes: Record<string, string>) => Promise<void>} */
export const editOptions = (changes) => edit({ options: { ...work().options, ...changes } });

/** @type {(level: Partial<Work>) => Promise<void>} Opens another level. That too can be undone. */
export const replace = (level) => push({ ...BLANK, ...level });

export function undo() {
  if (canUndo()) shift(versions, undone);
}

export function redo() {
  if (canRedo()) shift(undone, versions);
}

/** @type {(from: Work[], to: Work[]) => void} */
function shift(from, to) {
  to.push(...from.splice(-1));
  lastGesture = undefined;
  changed();
}

/** @type {(one: Work, other: Work) => boolean} */
export const isSameLevel = (one, other) =>
  JSON.stringify({ ...one, moves: [] }) === JSON.stringify({ ...other, moves: [] });
