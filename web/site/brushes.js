// The brushes under the maze, and the line of help for the one that is chosen.

/** @import { Brush } from "./types.js" */

import { board } from "./board.js";
import { make, one } from "./dom.js";
import { openExample } from "./gallery.js";
import { capital, complain, say } from "./words.js";

/** It paints nothing, and joins two cells. */
export const WIRE = "wire";

/** @type {Record<string, [name: string, example: string, help: string] | undefined>} By a rule's word. */
const RULES = {
  floor: ["floor", "castle", "Rubs out whatever is there."],
  wall: ["wall", "breaks", "Blocks the way, unless Wall breaks allows a step onto it."],
  edge: ["thin wall", "edges", "Stands on an edge between two cells, and cannot be broken."],
  start: ["start", "castle", "Where play begins. Painting it moves it."],
  walker: ["walker", "vault", "One of several players, who share their keys. Use it in place of the start."],
  exit: ["exit", "win", "Reaching one wins the level."],
  key: ["key", "keys", "Opens the doors of its kind. It is kept, unless it is among the Spent keys."],
  door: ["door", "keys", "Needs a key of its kind."],
  cost: ["toll door", "cost", "Needs several keys of its kind."],
  one_way: ["one-way tile", "one-way", "Is left only along its arrow, and never entered against it."],
  portal: ["portal", "jumps", "Paint two. A step onto one ends on the other."],
  teleport: ["teleport", "jumps", "Sends the player to its landing, with no way back."],
  landing: ["landing", "jumps", "Where the teleports of its name lead. Paint one."],
  switch: ["lever", "switches", "Each arrival flips it. It works every gate, until you wire it to one."],
  gate: ["gate", "gates", "Is open while its lever is on, or while all that is wired to it holds."],
  plate: ["plate", "plates", "Is pressed while the player or a crate is on it. Wire it to a gate."],
  [WIRE]: ["wire", "switches", "Point at a lever, a plate or a key, and then at a gate. A second time turns the gate round."],
  crate: ["crate", "crates", "Is pushed one cell on, and fills a pit."],
  pit: ["pit", "crates", "Cannot be crossed until a crate fills it."],
  crumble: ["crumbling floor", "crumble", "Is gone once the player has left it."],
  ice: ["ice", "ice", "The player slides on until something is in the way."],
  conveyor: ["conveyor", "conveyors", "Carries the player along its arrow."],
  deadly: ["deadly tile", "deadly", "Starts the level again, so a player who can reach it is not trapped."],
  solid: ["chest", "solids", "Is used from the next cell, and never entered."],
  spot: ["spot", "spots", "Floor on which a repair or a deal may put a key."],
  unmodelled: ["not modelled", "unmodelled", "Stands for what the rules do not cover. The check warns if a play meets it."],
  ladder: ["ladder", "mine", "Is climbed, and stood on."],
  platform: ["platform", "mine", "Is stood on, and jumped through from below."],
};

/** @type {Brush} */
const WIRE_BRUSH = {
  meaning: WIRE,
  symbol: null,
  things: [[WIRE, ""]],
  icon: '<svg viewBox="0 0 24 24" fill="currentColor"><path d="M5 18C16 18 8 6 19 6" fill="none" stroke="currentColor" stroke-width="2"/><circle cx="5" cy="18" r="3"/><circle cx="19" cy="6" r="3"/></svg>',
};

const palette = one("#brushes");
/** @type {Brush[]} */
let brushes = [];
let chosen = '"wall"';

export const chosenBrush = () => chosen;

/** @param {Brush} brush */
function describe({ things, meaning }) {
  const [word, detail] = things[0] ?? ["floor", ""];
  const variant = word === "wall" && detail ? "edge" : word === "door" && / cost = /.test(meaning) ? "cost" : word;
  const [name, example, help] = RULES[variant] ?? [word, "castle", ""];
  const hasDirection = ["edge", "one_way", "conveyor"].includes(variant);
  return { name: `${capital(say(name))} ${hasDirection ? say(detail) : detail}`.trim(), example, help };
}

/** @param {string} paint A meaning or a symbol. */
export function tileOf(paint) {
  const brush = brushes.find(({ meaning, symbol }) => meaning === paint || symbol === paint);
  return make("span", { className: "tile", innerHTML: brush?.icon ?? "" });
}

/** @param {Brush} brush */
function choose(brush) {
  chosen = brush.meaning;
  const { name, example, help } = describe(brush);
  const link = make("button", { className: "place", onclick: () => openExample(example).catch(complain) }, say("Example"));
  one("#brush-help").replaceChildren(make("b", {}, `${name}:`), " ", say(help), " ", link);
}

export function showBrushes() {
  // A puzzle's legend, or one that is built in, takes no new symbols.
  brushes = board?.brushes.filter(({ symbol }) => symbol !== null || board?.takes_symbols) ?? [];
  const gate = brushes.findIndex(({ things }) => things[0]?.[0] === "gate");
  if (gate >= 0 && board?.takes_symbols) brushes.splice(gate + 1, 0, WIRE_BRUSH);
  if (brushes.length > 0) choose(brushes.find(({ meaning }) => meaning === chosen) ?? brushes[0]);
  const hadFocus = palette.contains(document.activeElement);
  const labels = brushes.map((brush) => {
    const symbol = brush.symbol?.replace(" ", "␣");
    const title = describe(brush).name + (symbol ? ` (${symbol})` : "");
    const [value, onchange] = [brush.meaning, () => choose(brush)];
    const radio = make("input", { type: "radio", name: "brush", ariaLabel: title, value, checked: value === chosen, onchange });
    return make("label", { title }, radio, tileOf(value), make("kbd", {}, symbol));
  });
  palette.replaceChildren(...labels);
  if (hadFocus) one("#brushes :checked").focus();
}
