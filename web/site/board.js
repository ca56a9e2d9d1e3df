// The maze that is painted and walked on. The library draws it, and escapes the user's names.

/** @import { Board, Position } from "./types.js" */

import { one } from "./dom.js";

export const boardElement = one("#board");
const viewport = one("#viewport");
const zoom = one("#zoom", HTMLInputElement);

/** @type {Record<string, {letter: string, offset: Position} | undefined>} */
export const ARROWS = {
  ArrowUp: { letter: "U", offset: [-1, 0] },
  ArrowDown: { letter: "D", offset: [1, 0] },
  ArrowLeft: { letter: "L", offset: [0, -1] },
  ArrowRight: { letter: "R", offset: [0, 1] },
};

/** @type {Board | undefined} */
export let board;

zoom.addEventListener("input", applyZoom);

/** Keeps the middle of the view where it is. At the most, a cell can be read and hit. */
function applyZoom() {
  const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = viewport;
  const most = Math.max(3, Math.max(...(board?.size ?? [])) / 12);
  boardElement.style.setProperty("--zoom", String(most ** zoom.valueAsNumber));
  viewport.scrollTo(
    ((scrollLeft + clientWidth / 2) * viewport.scrollWidth) / scrollWidth - clientWidth / 2,
    ((scrollTop + clientHeight / 2) * viewport.scrollHeight) / scrollHeight - clientHeight / 2,
  );
}

/** The first and the last cell in sight, if the board is zoomed. */
export function cellsInSight() {
  if (zoom.valueAsNumber === 0) return undefined;
  const { left, top, right, bottom } = viewport.getBoundingClientRect();
  return [cellUnder({ clientX: left, clientY: top }), cellUnder({ clientX: right, clientY: bottom })];
}

/** @param {() => void} redraw Is called once the user has stopped zooming or scrolling. */
export function onSightChange(redraw) {
  let timer = 0;
  const later = () => {
    clearTimeout(timer);
    if (board?.kind !== "graph") timer = window.setTimeout(redraw, 100);
  };
  zoom.addEventListener("input", later);
  viewport.addEventListener("scroll", later);
}

/** @param {Board} drawn */
export function showBoard(drawn) {
  const isResized = String(board?.size) !== String(drawn.size);
  board = drawn;
  const [[rows, columns], { frame }] = [drawn.size, drawn];
  one("#stage").style.cssText = `${drawn.colours} --rows: ${rows}; --columns: ${columns}; --frame: ${frame}`;
  one("#stage").dataset.kind = drawn.kind;
  one("#maze").replaceChildren();
  one("#definitions defs", SVGElement).innerHTML = drawn.definitions;
  one("#maze").innerHTML = drawn.maze;
  if (isResized && zoom.valueAsNumber > 0) applyZoom();
}

/** @type {(element: HTMLElement, cell: Position) => HTMLElement} */
export function place(element, [row, column]) {
  element.style.cssText = `--row: ${row}; --column: ${column}`;
  return element;
}

/** @type {(cell: number[]) => Position} */
export function nearestCell(cell) {
  const [row, column] = cell.map((at, axis) => Math.min(at, (board?.size[axis] ?? 1) - 1));
  return [Math.max(0, row), Math.max(0, column)];
}

/** @param {{clientX: number, clientY: number}} point */
export function cellUnder({ clientX, clientY }) {
  const { top, left, height } = one("#cells").getBoundingClientRect();
  const side = height / (board?.size[0] ?? 1);
  return nearestCell([clientY - top, clientX - left].map((along) => Math.floor(along / side)));
}

/**
 * @param {Position} cell
 * @param {boolean} keepsInSight
 */
export function showCursor(cell, keepsInSight) {
  const cursor = place(one("#cursor"), cell);
  if (keepsInSight) cursor.scrollIntoView({ block: "nearest", inline: "nearest" });
}
