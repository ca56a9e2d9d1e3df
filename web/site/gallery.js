// The examples, and the levels that were edited in this browser, each as a picture to click.

/** @import { Work } from "./types.js" */

import { make, one } from "./dom.js";
import { ask, inputOf } from "./library.js";
import { shelved } from "./storage.js";
import { BLANK, isWork, legendFor, replace } from "./work.js";
import { complain, say } from "./words.js";

/** @typedef {[title: string, files: string[], options?: Record<string, string>]} Example */

/** @type {Record<string, Example>} The level's own file comes first. */
const LEVELS = {
  castle: ["A castle with four keys", ["castle.txt"]],
  cellar: ["A cellar that can trap you", ["levels/cellar.txt"], { consumable: "all" }],
  dungeon: ["A dungeon with its own legend", ["dungeon.txt", "dungeon.toml"]],
  mine: ["A side view with a pit", ["mine.txt", "mine.toml"]],
  rooms: ["A room graph with a trick", ["rooms/keep.json"]],
  graphviz: ["A dungeon from Graphviz", ["rooms/crypt.dot", "rooms/crypt.toml"]],
  manor: ["A manor whose keys can be dealt", ["manor.txt"]],
  vault: ["A vault with four walkers", ["vault.txt"], { split_start: "on" }],
  sample: ["A pasted Baekjoon sample", ["puzzles/pasted.txt"], { puzzle: "boj-2206" }],
  sokoban: ["A Sokoban pack", ["pack.sok"], { legend: "sokoban" }],
  tiled: ["A Tiled map", ["editors/keep.tmx", "editors/stone.tsx", "editors/keep.toml"]],
};

/** @type {(title: string, name: string) => [string, Example]} */
const rule = (title, name) => [name, [title, [`rules/${name}.txt`, `rules/${name}.toml`]]];

/** @type {Record<string, Example>} */
const RULES = Object.fromEntries([
  rule("Keys and doors", "keys"),
  rule("A door that costs three", "cost"),
  ["breaks", ["Breaking walls", ["rules/breaks.txt"], { breaks: "1" }]],
  rule("Thin walls", "edges"),
  ["one-way", ["One-way tiles", ["rules/one-way.txt"]]],
  rule("Portals and teleports", "jumps"),
  rule("Levers", "switches"),
  rule("Gates", "gates"),
  rule("Plates", "plates"),
  rule("Crates and pits", "crates"),
  rule("Crumbling floor", "crumble"),
  rule("Ice", "ice"),
  rule("Conveyors", "conveyors"),
  rule("Deadly tiles", "deadly"),
  rule("Chests", "solids"),
  rule("Spots for keys", "spots"),
  rule("A condition for winning", "win"),
  rule("What is not modelled", "unmodelled"),
]);

const dialog = one("#gallery", HTMLDialogElement);

/** @type {(example: Example) => Promise<Work>} */
async function load([, paths, options]) {
  const files = paths.map(async (path) => {
    const response = await fetch(`examples/${path}`);
    if (!response.ok) throw new Error(`cannot load the example: status ${response.status}`);
    return [path.replace(/.*\//, ""), await response.text()];
  });
  const [[name, text], ...others] = await Promise.all(files);
  const legend = others.find(([name]) => name.endsWith(".toml"))?.[1] ?? options?.legend ?? "";
  const parts = Object.fromEntries(others.filter(([name]) => !name.endsWith(".toml")));
  return { ...BLANK, name, text, parts, options: { ...options, legend }, supplied: legend, isExample: true };
}

/** @param {Work} level It has its own legend. */
function open(level) {
  if (level.isExample) legendFor("other");
  return replace(level);
}

/** @param {string} name */
export const openExample = (name) => load(LEVELS[name] ?? RULES[name]).then(open);

/** @type {(title: string, level: Promise<Work>, ...others: Node[]) => HTMLElement} */
function thumbnail(title, level, ...others) {
  const picture = make("span", { className: "picture" });
  level
    .then((work) => ask("board", { input: inputOf(work) }))
    .then(({ colours, definitions, maze }) => {
      picture.style.cssText = colours;
      picture.innerHTML = maze.replace(">", () => `><defs>${definitions}</defs>`);
    })
    // It opens all the same, and then says what is wrong.
    .catch(() => {});
  const onclick = () => {
    dialog.close();
    level.then(open).catch(complain);
  };
  return make("li", {}, make("button", { onclick }, picture, title), ...others);
}

/** @param {Record<string, HTMLElement[]>} sections */
function show(sections) {
  const parts = Object.entries(sections).flatMap(([title, items]) => [make("h2", {}, say(title)), make("ul", {}, ...items)]);
  one("#gallery div").replaceChildren(...parts);
  dialog.showModal();
}

export function showExamples() {
  const [Levels, Rules] = [LEVELS, RULES].map((examples) =>
    Object.entries(examples).map(([name, example]) => {
      const item = thumbnail(say(example[0]), load(example));
      item.dataset.example = name;
      return item;
    }),
  );
  show({ Levels, Rules });
}

export function showRecent() {
  const items = shelved().flatMap(({ time, work, remove }) => {
    if (!isWork(work)) return [];
    const when = new Date(time).toLocaleString(document.documentElement.lang, { dateStyle: "medium", timeStyle: "short" });
    const onclick = () => confirm(say("Delete this level from the browser?")) && (remove(), item.remove());
    const item = thumbnail(`${work.name} ${when}`, Promise.resolve(work), make("button", { className: "place", onclick }, say("Delete")));
    return item;
  });
  show({ "Edited in this browser": items.length > 0 ? items : [make("li", { className: "hint" }, say("Nothing yet"))] });
}
