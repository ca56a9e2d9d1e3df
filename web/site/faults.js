// A level that cannot be read yet: its error, other ways to read it, or the questions of its draft.

/** @import { Fault } from "./types.js" */

import { card, libraryWords, placeButton, primaryButton } from "./cards.js";
import { make, one } from "./dom.js";
import { choosePuzzle } from "./fields.js";
import { withDraft } from "./files.js";
import { helpFor } from "./help.js";
import { edit, editOptions, work } from "./work.js";
import { complain, say } from "./words.js";

/** A line of a draft: what stands before the open value, after it, and in the comment. */
const QUESTION = /^(.*= )"\?"([ },]*)(?:#(.*))?$/;
const VALUE = /\[.*\]|\{(?:"(?:[^"\\]|\\.)*"|[^}])*\}|"(?:[^"\\]|\\.)*"/g;

/** @type {Record<string, [question: string, ...answers: string[][]] | undefined>} */
const SETTINGS = {
  consumable: ["Does a door use up its key?", ["true", "Yes"], ["false", "No"]],
  gravity: ["Is this a side view, with gravity?", ["true", "Yes"], ["false", "No"]],
  jumps: ["How many cells can a player surely jump?"],
  pad: ["What fills the short rows?"],
};

/** @type {(...buttons: (Node | false)[]) => HTMLElement} */
const choices = (...buttons) => make("p", { className: "choices" }, ...buttons);

/** @param {Fault} fault */
export function faultCards(fault) {
  const { puzzles = [], is_plain, message } = fault;
  const offers = puzzles.map((puzzle) => {
    const title = one(`[name=puzzle] [value="${puzzle}"]`).textContent ?? "";
    return make("button", { className: "primary", title, onclick: () => choosePuzzle(puzzle) }, puzzle);
  });
  const unused = work().options.puzzle ? "puzzle" : "legend";
  const lacksMeanings = /^unknown tile/.test(message) || /legend/.test(fault.help ?? "");
  const draft = () => withDraft(work()).then(edit, complain);
  const cures = choices(
    Boolean(is_plain && work().options[unused]) &&
      primaryButton(`Read it without the ${unused}`, () => editOptions({ [unused]: "" })),
    lacksMeanings && !fault.option && unused === "legend" && primaryButton("Draft a legend", draft),
  );
  const help = helpFor(fault);
  return [
    ...(offers.length > 0 ? [card("good", say("Read it as a puzzle"), null, choices(...offers))] : []),
    card("error", say("Error"), placeButton(fault), libraryWords(message), help ? libraryWords(help) : null, cures),
  ];
}

/** @type {(index: number, answer: string) => Promise<void>} */
async function answer(index, value) {
  const lines = work().options.legend.split("\n");
  const [, before, after] = lines[index].trimEnd().match(QUESTION) ?? [];
  lines[index] = (before + value + after).trimEnd();
  const isFloorPlan = lines[index] === "gravity = false";
  await editOptions({ legend: lines.filter((line) => !isFloorPlan || !line.startsWith("jumps = ")).join("\n") });
  one("#results").focus({ preventScroll: true });
}

/** @param {string} legend */
export function questionCards(legend) {
  let table = "";
  return legend.split("\n").flatMap((line, index) => {
    table = line.match(/^\[(.*)\]/)?.[1] ?? table;
    const [, before, , comment = ""] = line.trimEnd().match(QUESTION) ?? [];
    if (!before) return [];
    const subject = before.replace(/^\s*\{ |(, is)? = $/g, "");
    const [question, ...answers] = SETTINGS[subject] ?? ["What does this mean?"];
    const named = SETTINGS[subject] ? table.replace(/^keys\./, "") || (subject === "consumable" && say("any other key")) : `${table && `[${table}] `}${subject}`;
    const field = make("input", { ariaLabel: say("Another answer"), placeholder: say("Another answer"), required: true });
    for (const [value] of comment.split("; has ")[0].matchAll(VALUE)) answers.push([value]);
    const buttons = answers.map(([value, word]) => {
      // A value with a blank to fill in, or with figures to think about, is only a start.
      const isWhole = !/"(NAME|CONDITION|DIRECTION)"|^\[/.test(value);
      const onclick = () => (isWhole ? answer(index, value) : ((field.value = value), field.focus()));
      return make("button", { onclick }, word ? say(word) : value);
    });
    const form = make("form", { hidden: answers.some((it) => it[1]) }, field, make("button", {}, say("Answer")));
    form.onsubmit = (event) => {
      event.preventDefault();
      answer(index, /^\s*["'{[]/.test(field.value) ? field.value : JSON.stringify(field.value.trim()));
    };
    const place = placeButton({ message: "", option: "legend", line: index + 1, column: before.length + 1 });
    const count = comment.match(/^ (\d+×)/)?.[1];
    const about = named ? make("p", {}, make("code", {}, named), count && ` (${count})`) : null;
    return card("warning", say(question), place, about, choices(...buttons), form);
  });
}
