// Opening and saving files.

/** @import { OpenedFile, Work } from "./types.js" */

import { make } from "./dom.js";
import { ask, inputOf, timedInputOf } from "./library.js";
import { joinRules, splitRules } from "./saved-rules.js";
import { BLANK, ownLegend, replace, work } from "./work.js";
import { complain, notify } from "./words.js";

const MOST_BYTES = 1 << 25;

/** @type {Partial<Work> | undefined} What a legend brought that was opened before its level. */
let early;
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

  let next = { ...work(), moves: BLANK.moves };
  if (main && main.name !== next.name) {
    const isEarly = early?.options?.legend === ownLegend();
    next = { ...BLANK, options: { legend: ownLegend() }, ...(isEarly && early) };
    if (main.kind === "map") next.parts = work().parts;
  }
  if (main) [next.name, next.text, early] = [main.name, main.text, undefined];
  next.parts = { ...next.parts, ...Object.fromEntries(ofKind("part").map(({ name, text }) => [name, text])) };
  if (legend) {
    const saved = splitRules(legend.text);
    const kept = main ? {} : { ...next.options, puzzle: "" };
    next = { ...next, ...saved, options: { ...kept, ...saved.options }, supplied: "" };
    if (!main) early = saved;
  } else if (!next.options.legend && (ofKind("map", "part").length > 0 || /\.(dot|gv)$/i.test(next.name))) {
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
  const stem = name.replace(/\.[^.]*$/, "");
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
