// Finding elements, and keeping them in sight.

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T[]}
 */
export function all(selector, type, within) {
  const elements = [...within.querySelectorAll(selector)];
  return elements.flatMap((element) => (element instanceof type ? [element] : []));
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
export function one(selector, type, within) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page lacks ${selector}`);
}

/**
 * Scrolls a box, and never the page, as little as puts an element clear of its edges. One that is
 * too large for that fills the box.
 * @param {Element} box
 * @param {Element} element
 * @param {number} margin As a share of the box.
 */
export function keepInSight(box, element, margin) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  /** @type {(before: number, after: number, size: number) => number} */
  const needed = (before, after, size) =>
    [before - margin * size, 0, margin * size - after].sort((a, b) => a - b)[1];
  box.scrollBy(
    needed(inner.left - outer.left, outer.right - inner.right, outer.width),
    needed(inner.top - outer.top, outer.bottom - inner.bottom, outer.height),
  );
}
