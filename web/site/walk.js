// Walking the level. The library says whether each move is legal, and whether a win is still there.

/** @import { Work } from "./types.js" */

import { ARROWS, board, boardElement, cellsInSight, showBoard, showCursor } from "./board.js";
import { make, one, onClick } from "./dom.js";
import { ask, inputOf, timedInputOf } from "./library.js";
import { edit, work } from "./work.js";
import { complain, counted, relay, say } from "./words.js";

/** A proof that takes longer than this is announced. */
const PATIENCE_MS = 100;

const walker = one("#walker", HTMLSelectElement);
const status = one("#walk-status");
/** Moves wait for each other, so that none is lost when keys are quick. */
let pending = Promise.resolve();
/** The number of moves that lost the level, if any did. */
let lostAt = 0;

/** @param {string[]} moves In a maze each is a walker and a letter, and in a room graph a passage. */
function walkOf(moves) {
  return moves[0]?.includes(":") ? { moves: moves.join("") } : { passages: moves.map(Number) };
}

/** @param {import("./types.js").Play} play */
export function movesOf({ moves, passages }) {
  const turns = [...(moves ?? "").matchAll(/(?:(\d+):)?([A-Z]+)/g)];
  return passages?.map(String) ?? turns.flatMap(([, walker = 0, letters]) => [...letters].map((it) => `${walker}:${it}`));
}

/** @type {(tone: string, english: string) => void} */
function tell(tone, english) {
  [status.className, status.textContent] = [tone, say(english)];
  if (tone !== "pending") one("#rewind").hidden = tone !== "error" || lostAt === 0;
}

/** @type {(work: Work, isLost: boolean, signal: AbortSignal) => Promise<void>} */
async function draw(work, isLost, signal) {
  const overlay = { ...walkOf(work.moves), is_walk: true, is_lost: isLost, window: cellsInSight() };
  const drawn = await ask("board", { input: inputOf(work), ...overlay }, signal);
  showBoard(drawn);
  one("#hand").innerHTML = drawn.hand;
  for (const node of one("#hand").childNodes) {
    if (node instanceof Text) node.data = relay(node.data);
  }
  if (walker.length !== drawn.walkers.length) {
    walker.replaceChildren(...drawn.walkers.map((_, index) => make("option", {}, `${index}`)));
  }
  one("#walkers").hidden = walker.length < 2;
  const hadFocus = one("#ways").contains(document.activeElement);
  one("#ways").replaceChildren(...drawn.ways.map(wayButton));
  if (hadFocus) boardElement.focus({ preventScroll: true });
  pointAtWalker();
}

/** @type {(way: import("./types.js").Way, index: number) => HTMLElement} */
function wayButton({ passage, room, label, is_open }, index) {
  const key = index < 9 && make("kbd", {}, `${index + 1}`);
  const onclick = () => move(String(passage));
  return make("button", { onclick, disabled: !is_open }, key, room, make("span", { innerHTML: label }));
}

function pointAtWalker() {
  const cell = board?.walkers[walker.selectedIndex];
  if (cell) showCursor(cell, document.activeElement === boardElement);
}

/**
 * Resolves once the walk is drawn. Its verdict may come later.
 * @param {Work} work
 * @param {AbortSignal} signal
 */
export async function showWalk(work, signal) {
  const drawn = draw(work, false, signal);
  judge(work, drawn, signal).catch(() => signal.aborted || tell("", ""));
  await drawn;
}

/** @type {(work: Work, drawn: Promise<void>, signal: AbortSignal) => Promise<void>} */
async function judge(work, drawn, signal) {
  const request = { input: timedInputOf(work), ...walkOf(work.moves) };
  const timer = setTimeout(() => signal.aborted || tell("pending", "Searching…"), PATIENCE_MS);
  const answers = Promise.all([ask("loss", request, signal), ask("verify", request, signal), drawn]);
  const [{ steps, limit }, replay] = await answers.finally(() => clearTimeout(timer));
  const walked = counted(replay.steps, "step");
  lostAt = steps ?? 0;
  if (steps === 0) tell("error", "No play can win it");
  else if (steps) tell("error", `Lost for good at ${board?.kind === "graph" ? "move" : "step"} ${steps}`);
  else if (limit) tell("warning", "A limit left it unknown whether you can still win");
  else if (typeof replay.answer === "number" && replay.answer !== replay.steps) tell("good", `Won! The puzzle counts it as ${replay.answer}`);
  else tell("good", replay.verdict === "ok" ? `Won in ${walked}!` : `${walked}, and you can still win`);
  if (steps) await draw(work, true, signal);
}

/** @param {() => unknown} action */
function inTurn(action) {
  pending = pending.then(async () => void (await action())).catch(complain);
}

/** @param {string} next */
function move(next) {
  inTurn(async () => {
    const [before, moves] = [work(), [...work().moves, next]];
    const { verdict } = await ask("verify", { input: inputOf(before), ...walkOf(moves) });
    if (verdict !== "illegal-move" && before === work()) edit({ moves });
  });
}

/** @param {string} letter */
const step = (letter) => move(`${walker.value || 0}:${letter}`);

/** @param {number} end As for `slice`. */
const cutWalk = (end) => inTurn(() => edit({ moves: work().moves.slice(0, end) }));

for (const button of one("#pad").querySelectorAll("button")) {
  button.addEventListener("click", () => step(button.value));
}
onClick("#restart", () => cutWalk(0));
onClick("#rewind", () => {
  cutWalk(lostAt - 1);
  boardElement.focus({ preventScroll: true });
});
walker.addEventListener("change", pointAtWalker);

addEventListener("keydown", (event) => {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  const isInField = target instanceof Element && target.matches("input, select, textarea, dialog *");
  if (one("#stage").dataset.mode !== "walk" || isInField || ctrlKey || metaKey || altKey) return;
  const [arrow, way] = [ARROWS[key], one("#ways").querySelectorAll("button")[Number(key) - 1]];
  if (way) way.click();
  else if (arrow && board?.kind !== "graph") step(arrow.letter);
  else if (key === "Backspace") cutWalk(-1);
  else if (/^\d$/.test(key) && Number(key) < walker.length) walker.value = key;
  else return;
  event.preventDefault();
  pointAtWalker();
});
