// What each key does, wherever in the player the focus is.

/**
 * Each returns false if the view has no use for it.
 * @typedef {object} Actions
 * @property {(isHeld: boolean) => boolean} playOrPause A key that is held down counts once.
 * @property {(steps: number) => boolean} move
 * @property {(factor: number) => boolean} zoomBy
 */

export const ZOOM_STEP = 1.6;

/**
 * Moves the focus to the next tab or stage, and presses it.
 * @param {Element | null | undefined} next
 */
function goTo(next) {
  if (next instanceof HTMLElement) {
    next.focus();
    next.click();
  }
  return true;
}

/**
 * Returns false to leave the key to the browser.
 * @param {KeyboardEvent} event
 * @param {Actions} actions
 */
export function press({ key, target, repeat, shiftKey, altKey, ctrlKey, metaKey }, { playOrPause, move, zoomBy }) {
  if (altKey || ctrlKey || metaKey || !(target instanceof HTMLElement)) return false;
  const [isBack, stride] = [key === "ArrowLeft" || key === "ArrowUp", shiftKey ? 10 : 1];
  const sibling = isBack ? "previousElementSibling" : "nextElementSibling";
  switch (key) {
    case " ":
      // A tab or a stage is chosen as it gets the focus, so Space is free there.
      return !target.matches("#zoom button") && playOrPause(repeat);
    case "ArrowLeft":
    case "ArrowRight":
      if (target.role === "tab") {
        return goTo(target[sibling] ?? target.parentElement?.[isBack ? "lastElementChild" : "firstElementChild"]);
      }
      if (target.matches(".zoomed") && target.scrollWidth > target.clientWidth) return false;
      return move(isBack ? -stride : stride);
    case "ArrowUp":
    case "ArrowDown":
      return target.matches("#story button") && goTo(target.parentElement?.[sibling]?.firstElementChild);
    case "Home":
      return move(-Infinity);
    case "End":
      return move(Infinity);
    case "+":
    case "=":
      return zoomBy(ZOOM_STEP);
    case "-":
      return zoomBy(1 / ZOOM_STEP);
    default:
      return false;
  }
}
