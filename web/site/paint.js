// Painting by mouse, touch or keyboard. The library writes each stroke into the level's text.

/** @import { Position } from "./types.js" */

import { ARROWS, board, boardElement, cellUnder, nearestCell, place, showCursor } from "./board.js";
import { WIRE, chosenBrush, tileOf } from "./brushes.js";
import { make, one } from "./dom.js";
import { ask, inputOf } from "./library.js";
import { edit, ownLegend, work } from "./work.js";
import { complain, say } from "./words.js";

const wetPaint = one("#wet-paint");
/** @type {Position} */
let cursor = [0, 0];
/** @type {object | undefined} The latest drag, which is undone as a whole. */
let gesture;
let isDragging = false;
let isWriting = false;
/** @type {{strokes: [Position, string][], wire?: Position[], gesture?: object}[]} What is still to be written. */
const queue = [];
/** @type {Position | undefined} The first end of a wire. */
let wireEnd;

const isPainting = () => one("#stage").dataset.mode === "paint" && board?.kind === "text";

/** Takes away the strokes that the board now shows. */
export function dryPaint() {
  if (!isWriting) wetPaint.replaceChildren(...(wireEnd ? [place(make("span", { id: "wire-end" }), wireEnd)] : []));
  showCursor((cursor = nearestCell(cursor)), false);
}

/** @type {(cells: Position[], painted?: string) => void} A meaning, or one of the legend's symbols. */
function paint(cells, painted = chosenBrush()) {
  if (painted === WIRE) return wire(cells[cells.length - 1]);
  if (!gesture || queue.at(-1)?.gesture !== gesture) queue.push({ strokes: [], gesture });
  for (const cell of cells) {
    queue[queue.length - 1].strokes.push([cell, painted]);
    wetPaint.append(place(tileOf(painted), cell));
  }
  write();
}

/** @param {Position} cell */
function wire(cell) {
  if (wireEnd && String(wireEnd) !== String(cell)) queue.push({ strokes: [], wire: [wireEnd, cell] });
  wireEnd = wireEnd ? undefined : cell;
  write();
}

/** Writes strokes as fast as the page can show them, until the user edits in another way. */
async function write() {
  if (isWriting) return;
  isWriting = true;
  try {
    for (let next; (next = queue.shift()); ) {
      const before = work();
      const { text, legend } = await ask("paint", { input: inputOf(before), strokes: next.strokes, wire: next.wire });
      if (work() !== before) break;
      const grown = legend && { options: { ...before.options, legend }, supplied: ownLegend() ? "" : legend };
      await edit({ text, ...grown }, next.gesture);
    }
  } catch (fault) {
    complain(fault);
  }
  [isWriting, queue.length] = [false, 0];
  dryPaint();
}

one("#brushes").addEventListener("change", () => {
  wireEnd = undefined;
  dryPaint();
});

/**
 * The cells from one to another, each beside the last, so that a quick drag leaves no gap.
 * @type {(from: Position, to: Position) => Position[]}
 */
function line(from, to) {
  const cells = [from];
  const [down, across] = [0, 1].map((axis) => Math.abs(to[axis] - from[axis]));
  for (let [rows, columns] = [0, 0]; rows + columns < down + across; ) {
    if ((rows + 0.5) * across < (columns + 0.5) * down) rows += 1;
    else columns += 1;
    cells.push([from[0] + rows * Math.sign(to[0] - from[0]), from[1] + columns * Math.sign(to[1] - from[1])]);
  }
  return cells;
}

boardElement.addEventListener("pointerdown", (event) => {
  // A second finger zooms or pans, which is also why the first paints nothing until it moves or lifts.
  isDragging = isPainting() && event.isPrimary && event.button === 0;
  if (!isDragging) return;
  gesture = {};
  boardElement.setPointerCapture(event.pointerId);
  showCursor((cursor = cellUnder(event)), false);
  if (event.pointerType !== "touch" || chosenBrush() === WIRE) paint([cursor]);
});

boardElement.addEventListener("pointermove", (event) => {
  const [from, to] = [cursor, cellUnder(event)];
  if (!isPainting() || String(from) === String(to)) return;
  showCursor((cursor = to), false);
  if (isDragging && chosenBrush() !== WIRE) paint(line(from, to));
});

boardElement.addEventListener("pointerup", (event) => {
  // A wire is dragged, or else its ends are pointed at in turn.
  const ends = chosenBrush() === WIRE ? wireEnd && String(wireEnd) !== String(cursor) : event.pointerType === "touch";
  if (isDragging && ends) paint([cursor]);
  isDragging = false;
});

boardElement.addEventListener("pointercancel", () => (isDragging = false));

boardElement.addEventListener("keydown", (event) => {
  const { key, shiftKey, ctrlKey, metaKey, altKey } = event;
  if (!isPainting() || ctrlKey || metaKey || altKey) return;
  const [from, offset] = [cursor, ARROWS[key]?.offset];
  if (!offset && key !== "Enter" && [...key].length > 1) return;
  event.preventDefault();
  if (offset) showCursor((cursor = nearestCell([from[0] + offset[0], from[1] + offset[1]])), true);
  one("#whereabouts").textContent = say(`row ${cursor[0]}, column ${cursor[1]}`);
  if (offset && !shiftKey) return;
  gesture = undefined;
  paint([from, cursor], offset || key === " " || key === "Enter" ? chosenBrush() : key);
});
