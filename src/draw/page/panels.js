// The size of the panels in a view that has many.

/** @import { Data } from "./types.js" */

/** The most pixels that are useful for a cell. */
export const LARGEST_CELL = 72;

/**
 * Makes a view's panels as large as lets them all fit on the screen, or else just legible.
 * @param {HTMLElement} panels
 * @param {HTMLElement} sheet
 * @param {Data} data
 */
export function fitPanels(panels, sheet, { rows, columns }) {
  const [count, gap, caption] = [panels.children.length, 20, 34];
  const height = sheet.clientHeight - panels.offsetTop;
  let width = Math.min(Math.max(160, columns * 12), 240);
  for (let across = 1; across <= count; across++) {
    const tallest = height / Math.ceil(count / across) - gap - caption;
    const widest = (panels.clientWidth + gap) / across - gap;
    width = Math.max(width, Math.min(widest, (tallest * columns) / rows, columns * 1.5 * LARGEST_CELL));
  }
  const across = Math.max(1, Math.floor((panels.clientWidth + gap) / (width + gap) + 0.01));
  // Panels that scroll anyway take the whole width.
  const scrolls = Math.ceil(count / across) * ((width * rows) / columns + gap + caption) > height + 1;
  const track = scrolls && count >= across ? "minmax(0, 1fr)" : `minmax(0, ${Math.floor(width)}px)`;
  panels.style.gridTemplateColumns = `repeat(${Math.min(across, count)}, ${track})`;
}
