// The cards that findings, repairs, errors and questions are shown on.

/** @import { Fault } from "./types.js" */

import { make } from "./dom.js";
import { fieldAt, goTo } from "./fields.js";
import { capital, say } from "./words.js";

/** @type {(tone: string, title: string | Node, action: Node | null, ...body: (Node | null)[]) => Node} */
export const card = (tone, title, action, ...body) =>
  make("li", { className: `card ${tone}` }, make("h3", {}, title), action, ...body);

/** @param {string} english With code between backticks. */
export function libraryWords(english) {
  const parts = capital(say(english)).split(/`([^`]+)`/);
  return make("p", {}, ...parts.map((part, at) => (at % 2 ? make("code", {}, part) : part)));
}

/** @type {(english: string, onclick: () => unknown) => HTMLElement} */
export const primaryButton = (english, onclick) => make("button", { className: "primary", onclick }, say(english));

/** @param {Fault} place */
export function placeButton(place) {
  const { option, file, line, column } = place;
  if (!fieldAt(place)) return make("span", { className: "place" }, option ?? `${file}:${line}`);
  const words = say(line ? `line ${line}, column ${column}` : "Show");
  return make("button", { className: "place", onclick: () => goTo(place) }, words);
}
