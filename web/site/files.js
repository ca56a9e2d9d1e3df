// Opening and saving files.

/** @import { OpenedFile, Work } from "./types.js" */

import { make } from "./dom.js";
import { ask, inputOf, timedInputOf } from "./library.js";
import { joinRules, splitRules } from "./saved-rules.js";
import { BLANK, legendFor, ownLegend, replace, work } from "./work.js";
import { complain, notify } from "./words.js";

const MOST_BYTES = 1 << 25;

/** @type {{name: string, saved: Partial<Work>} | undefined} A legend that was opened before its level. */
let early;
/** The text of the last legend that was opened. */
let lastLegend = "";
let opening = Promise.resolve();

/** @param {File} file */
async function decode(file) {
  if (file.size > MOST_BYTES) throw new Error("A file may have at most 32 MB.");
  return ask("open", { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

/** @type {(level: Work) => Promise<Work>} */
export async function withDraft(level) {
  const legend = await ask("draft_legend", { input: inputOf(level) });
  return { ...level, options: { ...level.options, legend }, supplied: legend };
}

/** @type {(name: string) => string} */
const stemOf = (name) => name.replace(/\.[^.]*$/, "");
/** @type {(legend: string, level: string) => boolean} Such a legend is that level's alone. */
const isNamedAfter = (legend, level) => stemOf(legend).replace(/-legend$/, "") === stemOf(level);

/** @param {{name: string, text: string}} file */
function sortOf({ name, text }) {
  if (/\.(dot|gv)$/i.test(name)) return "graphviz";
  if (/\bpassages\b/.test(text)) return "other";
  return /^\s*[<{]/.test(text) ? "map" : "text";
}

/** @type {(file: OpenedFile, bringsLegend: boolean) => Promise<Work>} With the legend and the tilesets that still serve it. */
async function levelFor({ name, text }, bringsLegend) {
  const parts = Object.entries(work().parts);
  const users = [text, ...parts.flatMap(([part, content]) => (text.includes(part) ? content : []))].join();
  const isNeeded = (/** @type {string[]} */ [part]) => users.includes(part) || part.endsWith(".tiled-project");
  const level = { ...BLANK, name, text, parts: Object.fromEntries(parts.filter(isNeeded)) };
  if (bringsLegend) return level;
  if (early && early.saved.options?.legend === ownLegend()) {
    return { ...level, ...early.saved, supplied: isNamedAfter(early.name, name) ? ownLegend() : "" };
  }
  const own = legendFor(sortOf(level));
  if (own) return { ...level, options: { legend: own } };
  // The maps of one game share a legend, whichever of them it is named after.
  if (sortOf(level) === "map" && work().supplied === lastLegend && lastLegend) {
    const shared = { ...level, options: { legend: lastLegend }, supplied: lastLegend };
    const fault = await ask("verify", { input: inputOf(shared) }).then(() => "", ({ message }) => message);
    if (!/legend/.test(fault)) return shared;
  }
  const legend = /\.(sok|xsb)$/i.test(name) ? "sokoban" : "";
  return { ...level, options: { legend }, supplied: legend };
}

/** @param {File[]} files They wait for any that were dropped just before. */
export function openFiles(files) {
  opening = opening.then(() => open(files)).catch(complain);
}

/**
 * A level replaces the last one, and a legend or a tileset is added to it. They come in any order.
 * @param {File[]} files
 */
async function open(files) {
  const opened = await Promise.all(files.filter((it) => !it.type.startsWith("image/")).map(decode));
  /** @type {(...kinds: OpenedFile["kind"][]) => OpenedFile[]} */
  const ofKind = (...kinds) => kinds.flatMap((kind) => opened.filter((file) => file.kind === kind));
  const [[main, ...others], [legend]] = [ofKind("map", "text"), ofKind("legend")];
  if (opened.length === 0) return notify("Open a maze in text, a map, a room graph or a legend.");
  if (others.length > 0) notify("Only one of the levels was opened.");

  /** @type {Work} */
  let next = { ...work(), moves: [], isExample: undefined };
  if (main && main.name !== next.name) next = await levelFor(main, Boolean(legend));
  if (main) [next.text, early] = [main.text, undefined];
  next.parts = { ...next.parts, ...Object.fromEntries(ofKind("part").map(({ name, text }) => [name, text])) };
  if (legend) {
    const saved = splitRules(legend.text);
    const kept = main ? {} : { ...next.options, puzzle: "" };
    const isNamesake = isNamedAfter(legend.name, next.name);
    next = { ...next, ...saved, options: { ...kept, ...saved.options }, supplied: isNamesake ? saved.options?.legend : "" };
    early = main || isNamesake ? undefined : { name: legend.name, saved };
    lastLegend = next.options.legend;
  } else if (!next.options.legend && (sortOf(next) === "graphviz" || (sortOf(next) === "map" && ofKind("map", "part").length > 0))) {
    // If it cannot be drafted, the page says why as soon as it shows the level.
    next = await withDraft(next).catch(() => next);
  }
  await replace(next);
}

/**
 * @param {string} format A picture's, or "text" for all the level's own files.
 * @param {string} mode
 */
export async function save(format, mode) {
  const level = work();
  const name = level.name || "maze.txt";
  const stem = stemOf(name);
  if (format !== "text") {
    return download(`${stem}.${format}`, await ask("picture", { input: timedInputOf(level), format, mode }));
  }
  const legend = await joinRules(level);
  const files = [[name, level.text], ...Object.entries(level.parts)];
  if (legend) files.push([name.endsWith(".toml") ? `${stem}-legend.toml` : `${stem}.toml`, legend]);
  for (const [name, text] of files) download(name, text);
  if (files.length > 1) notify(`Saved as ${files.length} files. Open them together to get the same level.`);
}

/** @type {(name: string, content: BlobPart) => void} */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
