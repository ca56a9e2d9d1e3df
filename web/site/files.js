// Where a level comes from and goes to: files, examples and the generator.

/** @import { OpenedFile } from "./types.js" */

import { make, one } from "./dom.js";
import { ask, inputOf, timedInputOf } from "./library.js";
import { BLANK, edit, work } from "./work.js";
import { notify } from "./words.js";

const MOST_BYTES = 1 << 25;

/** @type {Record<string, {files: string[], options?: Record<string, string>}>} */
const EXAMPLES = {
  castle: { files: ["castle.txt"] },
  cellar: { files: ["levels/cellar.txt"], options: { consumable: "all" } },
  dungeon: { files: ["dungeon.txt", "dungeon.toml"] },
  crates: { files: ["rules/crates.txt", "rules/crates.toml"] },
  ice: { files: ["rules/ice.txt", "rules/ice.toml"] },
  vault: { files: ["vault.txt"], options: { split_start: "on" } },
  sample: { files: ["puzzles/pasted.txt"], options: { puzzle: "boj-2206" } },
  tiled: { files: ["editors/keep.tmx", "editors/stone.tsx", "editors/keep.toml"] },
};

/** @param {File} file */
async function decode(file) {
  if (file.size > MOST_BYTES) throw new Error("A file may have at most 32 MB.");
  return ask("open", { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()) });
}

/**
 * A maze or a map replaces the level. A legend or a tileset alone is added to it.
 * @param {File[]} files
 * @param {Record<string, string>} [rules]
 */
export async function openFiles(files, rules = {}) {
  const opened = await Promise.all(files.filter((it) => !it.type.startsWith("image/")).map(decode));
  /** @type {(...kinds: OpenedFile["kind"][]) => OpenedFile[]} */
  const ofKind = (...kinds) => kinds.flatMap((kind) => opened.filter((file) => file.kind === kind));
  const [[main, ...others], [legend]] = [ofKind("map", "text"), ofKind("legend")];
  if (opened.length === 0) notify("Open a maze in text, a Tiled map, an LDtk project or a legend.");
  if (others.length > 0) notify("Only one of the levels was opened.");

  const next = main ? { ...BLANK, text: main.text, name: main.name, options: rules } : { ...work() };
  const parts = ofKind("part").map(({ name, text }) => [name, text]);
  next.parts = { ...next.parts, ...Object.fromEntries(parts) };
  if (legend) next.options = { ...next.options, legend: legend.text, puzzle: "" };
  else if (!next.options.legend && ofKind("map", "part").length > 0) {
    // If the map cannot be read, the page says why as soon as it shows it.
    const draft = await ask("draft_legend", { input: inputOf(next) }).catch(() => "");
    next.options = { ...next.options, legend: draft };
    if (draft) notify("The legend is a draft. Answer each question in it.");
  }
  await edit({ ...next, moves: [] });
}

/** @param {string} name */
export async function openExample(name) {
  const files = EXAMPLES[name].files.map(async (path) => {
    const response = await fetch(`examples/${path}`);
    if (!response.ok) throw new Error(`cannot load the example: status ${response.status}`);
    return new File([await response.blob()], path.replace(/.*\//, ""));
  });
  await openFiles(await Promise.all(files), EXAMPLES[name].options);
}

export async function generate() {
  const fields = new FormData(one("#generator", HTMLFormElement));
  const [rows, columns, keys, seed] = ["rows", "columns", "keys", "seed"].map((name) =>
    Number(fields.get(name)),
  );
  const family = fields.get("family");
  const text = family
    ? await ask("generate", { family, size: [rows, columns], keys, seed })
    : `0${`${".".repeat(columns)}\n`.repeat(rows).slice(1, -2)}1\n`;
  await edit({ ...BLANK, text });
}

/**
 * @param {string} format A picture's, or "text" or "legend".
 * @param {boolean} showsLoss
 */
export async function save(format, showsLoss) {
  const { name, text, options } = work();
  const stem = name.replace(/\.[^.]*$/, "") || "maze";
  if (format === "text") return download(name || "maze.txt", text);
  if (format === "legend") return download(`${stem}.toml`, options.legend ?? "");
  const request = { input: timedInputOf(work()), format, soft_lock: showsLoss };
  download(`${stem}.${format}`, await ask("picture", request));
}

/** @type {(name: string, content: BlobPart) => void} */
function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
