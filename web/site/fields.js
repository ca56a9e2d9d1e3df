// The level's text and its rules, as fields.

/** @import { Fault, Work } from "./types.js" */

import { make, one } from "./dom.js";
import { edit, leaveOnShelf, ownLegend, work } from "./work.js";
import { notify, say } from "./words.js";

/** Typing is undone in runs, which a pause this long ends. */
const PAUSE_MS = 1000;
/** How a judge's input begins: with its size, perhaps after the number of cases, or with LeetCode's words. */
const HEADER = /^\s*(Input:\s*)?grid\s*=.*|^\s*(\d+\s*\n\s*)?[1-9]\d*[ \t]+[1-9]\d*([ \t]+\d+)?[ \t]*\n/;

const form = one("#fields", HTMLFormElement);
/** @typedef {HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement} Field */
const fields = /** @type {Field[]} */ ([...form.querySelectorAll("[name]")]);
const checkbox = one("[name=split_start]", HTMLInputElement);
let run = { name: "", time: 0 };

form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("input", (event) => {
  const field = /** @type {Field} */ (event.target);
  const { name } = field;
  const value = field === checkbox && !checkbox.checked ? "" : field.value;
  const isTyped = event instanceof InputEvent && /^(insert(?!From)|delete)/.test(event.inputType);
  if (!isTyped || run.name !== name || event.timeStamp - run.time > PAUSE_MS) run = { name, time: 0 };
  run.time = event.timeStamp;
  if (name === "puzzle" && value) return choosePuzzle(value);
  if (name !== "text") return void edit(changesFor(name, value), run);

  const { text, options, isExample } = work();
  const isPasted = event instanceof InputEvent && (!isTyped || (event.data?.length ?? 0) > 1);
  if (isPasted || value.length < text.length / 2) leaveOnShelf();
  // A file's name can say what it holds, and so must not outlast that.
  const isSameFile = text && (value.startsWith(text.slice(0, 20)) || value.endsWith(text.slice(-20)));
  edit({ text: value, name: isSameFile ? work().name : "" }, run);
  const header = value.match(HEADER)?.[0];
  const isSample = header ? !text.startsWith(header) : !isSameFile && (options.puzzle || isExample);
  if (isPasted && isSample) choosePuzzle(isExample ? "" : (options.puzzle ?? ""));
});

/** The rules that are set in fields, each with its label. */
export function rulesInForce() {
  const rules = fields.filter(({ name }) => work().options[name] && !["legend", "puzzle", "timeout"].includes(name));
  return rules.map(({ labels, value }) => `${labels?.[0].firstChild?.nodeValue}: ${value}`);
}

/**
 * A puzzle's input is read under its own rules, and none that are left from another level.
 * @param {string} puzzle With none it is the plain one.
 */
export function choosePuzzle(puzzle) {
  if (rulesInForce().length > 0) notify("The last level's rules were cleared. Undo brings them back.");
  const { options } = work();
  const isClear = rulesInForce().length === 0 && (options.legend ?? "") === ownLegend();
  if (isClear && puzzle === (options.puzzle ?? "")) return;
  edit({ options: { puzzle, legend: ownLegend(), timeout: options.timeout ?? "" } });
}

/** @type {(name: string, value: string) => Partial<Work>} */
function changesFor(name, value) {
  if (name === "level") return { level: value };
  const options = { ...work().options, [name]: value };
  if (name === "legend") options.puzzle = "";
  return { options };
}

for (const area of form.querySelectorAll("textarea")) {
  area.addEventListener("scroll", () => alignMark(area));
}

/** @param {Element} area */
function alignMark(area) {
  area.previousElementSibling?.scrollTo(area.scrollLeft, area.scrollTop);
}

/** @param {Work} work */
export function showFields({ text, name, parts, level, options }) {
  /** @type {Record<string, string>} */
  const values = { ...options, text, level };
  for (const field of fields) {
    const value = values[field.name] ?? "";
    if (field === checkbox) checkbox.checked = Boolean(value);
    else if (field.value !== value) field.value = value;
  }
  one("#file-name").textContent = [name, ...Object.keys(parts)].filter(Boolean).join(", ");
  one("#legend-unused").hidden = !(options.legend && options.puzzle);
}

/** @param {(string | null)[]} names Of a project's levels, or none for each of a puzzle's cases. */
export function showLevels(names) {
  const select = one("[name=level]", HTMLSelectElement);
  const options = names.map((name, index) => new Option(name ?? say(`Case ${index + 1}`), `${index}`));
  select.replaceChildren(...options, ...(names[0] ? [new Option(say("All, joined"), "join")] : []));
  select.value = work().level;
  select.selectedIndex = Math.max(0, select.selectedIndex);
  one("#level").hidden = names.length < 2;
}

/**
 * The field that a fault is in. There is none for a tileset.
 * @param {Fault} fault
 */
export function fieldAt({ option, file }) {
  return fields.find(({ name }) => name === (option ?? (file && file !== work().name ? "" : "text")));
}

/**
 * Where a character begins and ends in a text.
 * @param {string} text
 * @param {Fault} place
 */
function spanOf(text, { line, column }) {
  const lines = text.split("\n", line ?? 0);
  const symbols = [...(lines.pop() ?? "")];
  const above = lines.reduce((length, line) => length + line.length + 1, 0);
  return [-1, 0].map((more) => above + symbols.slice(0, (column ?? 1) + more).join("").length);
}

/** @param {Fault} [fault] */
export function markFault(fault) {
  for (const field of fields) {
    const isAtFault = fault !== undefined && field === fieldAt(fault);
    field.ariaInvalid = String(isAtFault);
    if (!(field instanceof HTMLTextAreaElement)) continue;
    const [text, copy] = [field.value, field.previousElementSibling];
    copy?.replaceChildren();
    if (!isAtFault || !fault.line || !text) continue;
    const [start, end] = spanOf(text, fault);
    const mark = make("mark", {}, text.slice(start, end) || " ");
    copy?.append(text.slice(0, start), mark, text.slice(end), "\n\n");
    alignMark(field);
  }
}

/**
 * Puts the caret on a fault or a finding.
 * @param {Fault} place
 */
export function goTo(place) {
  const field = fieldAt(place);
  field?.closest("details")?.setAttribute("open", "");
  if (place.line && field && !(field instanceof HTMLSelectElement)) {
    const [start, end] = spanOf(field.value, place);
    // A browser scrolls to the caret as it gives the focus, but not to a selection.
    field.setSelectionRange(start, start);
    field.focus();
    field.setSelectionRange(start, end);
  }
  field?.focus();
}
