// The page's language. Code and markup are in English, which is also the key of each translation.
// The library has its own catalogue for what it says.

import { one } from "./dom.js";
import { helpFor } from "./help.js";
import init, { korean } from "./keymaze.js";
import { KOREAN } from "./korean.js";
import { compiled } from "./library.js";

const ATTRIBUTES = ["aria-label", "title", "placeholder"];

/** The markup's own texts and labels, taken before any of the user's is on the page. */
const phrases = [...document.querySelectorAll("title, body *:not([translate=no])")]
  .flatMap((element) => [
    ...[...element.childNodes].filter((node) => node instanceof Text),
    ...ATTRIBUTES.flatMap((name) => element.getAttributeNode(name) ?? []),
  ])
  .map((node) => ({ node, english: node.nodeValue?.trim().replace(/\s+/g, " ") ?? "" }))
  .filter(({ english }) => english);

/**
 * A key has `#` for each number, and its translation `#1`, `#2` and so on.
 * @param {string} english
 */
export function say(english) {
  if (document.documentElement.lang !== "ko") return english;
  const number = /\d+(?:,\d{3})*/g;
  const numbers = english.match(number) ?? [];
  const own = KOREAN.get(english) ?? KOREAN.get(english.replace(number, "#"));
  return own?.replace(/#(\d)/g, (_, index) => numbers[index - 1]) ?? relay(english);
}

/** @type {(english: string) => string} For the library's words alone, which may hold the user's names. */
export const relay = (english) => (document.documentElement.lang === "ko" ? korean(english) : english);

/** @type {(text: string) => string} */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(number: number, noun: string) => string} */
export const counted = (number, noun) => `${number} ${noun}${number === 1 ? "" : "s"}`;

/** @param {string} language */
export async function speak(language) {
  if (language === "ko") await init({ module_or_path: compiled });
  document.documentElement.lang = language;
  for (const { node, english } of phrases) node.nodeValue = say(english);
  const other = language === "ko" ? ["en", "English"] : ["ko", "한국어"];
  [one("#language").lang, one("#language").textContent] = other;
}

let toastTimer = 0;

/** @param {string} english */
export function notify(english) {
  one("#toast").textContent = say(english);
  clearTimeout(toastTimer);
  toastTimer = window.setTimeout(() => one("#toast").replaceChildren(), 7000);
}

/**
 * Tells the user why something failed, unless they cancelled it.
 * @param {any} fault
 */
export function complain(fault) {
  if (fault.name !== "AbortError") notify(inWords(fault));
}

/** @param {import("./types.js").Fault} fault */
export const inWords = (fault) => [fault.message, helpFor(fault)].flatMap((it) => (it ? capital(say(it)) : [])).join(". ");
