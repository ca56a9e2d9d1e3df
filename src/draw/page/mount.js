// The player inside another page.

/** @import { Say } from "./types.js" */

import { all, one } from "./dom.js";
import { start } from "./player.js";

/**
 * Replaces every text and label, but for the picture's name and the letters on its signs.
 * @param {HTMLElement} page
 * @param {Say} say
 */
function reword(page, say) {
  for (const element of all(":not(.name, .sign, svg *, script)", Element, page)) {
    for (const node of element.childNodes) {
      if (node instanceof Text) node.data = node.data.replace(/\S(.*\S)?/s, (text) => say(text));
    }
    for (const name of ["aria-label", "title"]) {
      const label = element.getAttribute(name);
      if (label) element.setAttribute(name, say(label));
    }
  }
}

/**
 * Shows a page that the library wrote inside an element of another page, in place of any before.
 * @param {HTMLElement} host It needs a definite size. To focus it is to focus the player.
 * @param {string} html
 * @param {Say} [say]
 */
export function mount(host, html, say) {
  const written = new DOMParser().parseFromString(html, "text/html");
  const page = one("#player", HTMLElement, written);
  if (say) reword(page, say);
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open", delegatesFocus: true });
  const hadFocus = root.activeElement || document.activeElement === host;
  // A negative one would take the whole player out of the tab order.
  host.removeAttribute("tabindex");
  root.replaceChildren(one("style", HTMLStyleElement, written), page);
  const player = start(page, say);
  if (hadFocus) one("#sheet", HTMLElement, page).focus({ preventScroll: true });
  return player;
}
