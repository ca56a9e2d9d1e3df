// New levels: a maze of a family, an empty one, or the same one with its keys dealt anew.

import { one, onClick } from "./dom.js";
import { ask, inputOf, timedInputOf } from "./library.js";
import { BLANK, edit, legendFor, replace, work } from "./work.js";
import { inWords, notify, say } from "./words.js";

const [EMPTY, SIDE_VIEW] = ["empty", "empty side view"];

const dialog = one("#new-maze", HTMLDialogElement);
const familyField = one("[name=family]", HTMLSelectElement);
const anySeed = () => Math.floor(Math.random() * 10_000);

/** @param {string[]} families */
export function offerFamilies(families) {
  familyField.append(...[...families, EMPTY, SIDE_VIEW].map((name) => new Option(name, name)));
}

/** @type {(rows: number, columns: number, hasGround: boolean) => string} */
function emptyMaze(rows, columns, hasGround) {
  const row = (first = ".", middle = ".", last = ".") => `${first}${middle.repeat(columns - 2)}${last}\n`;
  const air = row().repeat(rows - 2);
  return hasGround ? air + row("0", ".", "1") + row("#", "#", "#") : row("0") + air + row(".", ".", "1");
}

async function generate() {
  const fields = new FormData(one("#generator", HTMLFormElement));
  const [rows, columns, keys, seed] = ["rows", "columns", "keys", "seed"].map((name) => Number(fields.get(name)));
  const family = familyField.value;
  const maze = family.startsWith(EMPTY)
    ? emptyMaze(rows, columns, family === SIDE_VIEW)
    : await ask("generate", { family, size: [rows, columns], keys, seed });
  const own = legendFor("text");
  const input = inputOf({ ...BLANK, text: own && work().text, options: { legend: own } });
  const { text, legend } = await ask("adopt", { input, maze, is_side_view: family === SIDE_VIEW });
  // Only with no legend does a maze of walkers and no exit ask for its keys by itself.
  const goal = legend && family === "vault" ? "keys" : "";
  dialog.close();
  await replace({ text, options: { legend, goal }, supplied: own ? "" : legend });
}

onClick("#new", () => {
  one("#generator [name=seed]", HTMLInputElement).value = `${anySeed()}`;
  for (const option of familyField.options) option.text = say(option.value);
  one("#refusal").replaceChildren();
  dialog.showModal();
});
onClick("#cancel", () => dialog.close());
dialog.addEventListener("submit", (event) => {
  event.preventDefault();
  generate().catch((fault) => (one("#refusal").textContent = inWords(fault)));
});

export async function shuffle() {
  const [before, seed] = [work(), anySeed()];
  notify("Searching…");
  const { status, level, limit } = await ask("shuffle", { input: timedInputOf(before, { seed }) });
  if (work() !== before) return;
  if (status === "impossible") notify("No deal of these keys is sound. That is proved.");
  else if (status === "unknown") notify(`It reached its ${limit} limit`);
  else if (level === null) notify("A map's keys are moved in its own editor.");
  else if (level === before.text) notify(`Seed ${seed} deals the keys as they lie.`);
  else {
    notify(`Dealt with seed ${seed}, so that no play can lose. Undo takes it back.`);
    await edit({ text: level });
  }
}
