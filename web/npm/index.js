/** @import * as Public from "./index.js" */

import { readFileSync } from "node:fs";

import { answer, initSync, open } from "./keymaze.js";

initSync({ module: readFileSync(new URL("keymaze_bg.wasm", import.meta.url)) });

export class KeymazeError extends Error {
  name = "KeymazeError";

  /** @param {Omit<Public.KeymazeError, "name">} fault */
  constructor({ message, help, option, line, column, position }) {
    const place = [option, line && `line ${line}, column ${column}`].filter(Boolean).join(", ");
    super(place ? `${place}: ${message}` : message);
    // The library's help names the command's flags.
    help = help?.replace(/--([a-z-]+)/g, (_, flag) => `\`${flag.replaceAll("-", "_")}\``) ?? null;
    Object.assign(this, { help, option, line, column, position });
  }
}

/** @param {Public.Maze | Public.Graph} maze */
const isGraph = (maze) => maze instanceof Object && "rooms" in maze;

/** @param {Public.Maze | Public.Graph} maze */
function textOf(maze) {
  if (typeof maze === "string") return maze;
  if (Array.isArray(maze) || isGraph(maze)) return JSON.stringify(maze);
  if (maze instanceof Uint8Array) return JSON.parse(open("", maze)).text;
  throw new TypeError("a maze is a string, a Uint8Array, an array of rows or a room graph");
}

/**
 * Spells out the numbers that JSON cannot hold, so that none is mistaken for a default.
 * @param {string} _
 * @param {unknown} value
 */
const spell = (_, value) => (typeof value === "number" && !isFinite(value) ? String(value) : value);

/** @type {(verb: string, maze: Public.Maze | Public.Graph, options?: Public.Options) => any} */
function ask(verb, maze, options = {}) {
  if (options?.constructor !== Object) throw new TypeError("the options are a plain object");
  const input = { text: textOf(maze).toWellFormed(), is_object: isGraph(maze), options };
  try {
    return JSON.parse(answer(JSON.stringify({ verb, input }, spell)));
  } catch (fault) {
    throw typeof fault === "string" ? new KeymazeError(JSON.parse(fault)) : fault;
  }
}

/** @type {typeof Public.solve} */
export const solve = ask.bind(null, "solve");

/** @type {typeof Public.check} */
export const check = ask.bind(null, "check");

/** @type {typeof Public.fix} */
export const fix = ask.bind(null, "fix");

/** @type {(maze: Public.Maze | Public.Graph, options?: Public.ShuffleOptions) => any} */
export function shuffle(maze, options) {
  const deal = ask("shuffle", maze, options);
  if (deal.level && (isGraph(maze) || Array.isArray(maze))) deal.level = JSON.parse(deal.level);
  return deal;
}
