// Zooming and panning the mazes of a view, which move as one.

/** @import { Data } from "./types.js" */

import { all, one } from "./dom.js";
import { LARGEST_CELL } from "./panels.js";

/** The fewest pixels for a cell at which its sign can be read. */
const LEGIBLE_CELL = 18;

/**
 * The middle of what a box shows, as shares of all that it holds.
 * @param {Element} box
 */
const middleOf = (box) => [
  (box.scrollLeft + box.clientWidth / 2) / box.scrollWidth,
  (box.scrollTop + box.clientHeight / 2) / box.scrollHeight,
];

/** @type {(box: Element, middle: number[]) => void} */
const centreOn = (box, [x, y]) =>
  box.scrollTo(x * box.scrollWidth - box.clientWidth / 2, y * box.scrollHeight - box.clientHeight / 2);

/**
 * Gives a function that zooms by a factor. That returns the zoom and the most that is useful.
 * @param {HTMLElement} section
 * @param {Data} data
 */
export function zoomer(section, data) {
  const viewports = all(".viewport", HTMLElement, section);
  /** @type {number | undefined} Settled when the maze first has a size. */
  let zoom;
  /** @type {Map<Element, string>} Where each was last put, to tell a reader's scrolling from its echo. */
  const placed = new Map();
  const placeOf = (/** @type {Element} */ box) => `${box.scrollLeft} ${box.scrollTop}`;

  for (const viewport of viewports) {
    viewport.addEventListener("scroll", () => {
      if (placed.get(viewport) === placeOf(viewport)) return;
      placed.clear();
      for (const other of viewports.filter((it) => it !== viewport)) {
        centreOn(other, middleOf(viewport));
        placed.set(other, placeOf(other));
      }
    });
  }

  return (/** @type {number} */ factor) => {
    const width = viewports.length && one(".maze", SVGElement, section).getBoundingClientRect().width;
    if (width === 0) return { zoom: 1, most: 1 };
    const unzoomedCell = width / (data.columns + 2 * data.frame) / (zoom ?? 1);
    const [most, middle] = [Math.max(1, LARGEST_CELL / unzoomedCell), middleOf(viewports[0])];
    // Only their names tell rooms apart. But a zoomed maze would take the swipes meant for the page.
    zoom ??= data.isGraph && !matchMedia("(pointer: coarse)").matches ? LEGIBLE_CELL / unzoomedCell : 1;
    zoom = Math.max(1, Math.min(zoom * factor, most));
    for (const viewport of viewports) {
      viewport.style.setProperty("--zoom", String(zoom));
      viewport.classList.toggle("zoomed", zoom > 1);
      if (factor !== 1) centreOn(viewport, middle);
    }
    for (const walker of all("#walkers > use", SVGElement, section)) {
      walker.style.setProperty("--cell", String(unzoomedCell * zoom));
    }
    return { zoom, most };
  };
}
