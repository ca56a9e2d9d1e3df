// The middle of the page, in each of its modes: painting, walking, or the player of `show`'s page.

/** @import { Fault, Known, Work } from "./types.js" */

import { boardElement, cellsInSight, onSightChange, showBoard } from "./board.js";
import { showBrushes } from "./brushes.js";
import { one } from "./dom.js";
import { ask, inputOf, timedInputOf } from "./library.js";
import { mount } from "./page/mount.js";
import { dryPaint } from "./paint.js";
import { showWalk } from "./walk.js";
import { complain, relay } from "./words.js";

const [stage, host] = [one("#stage"), one("#player")];
let drawing = new AbortController();
/** @type {Work | undefined} A level whose route or loss is to start playing when it is shown. */
let autoplay;
let drawnName = "";
let redraw = () => {};

onSightChange(() => redraw());

export const mode = () => stage.dataset.mode ?? "";
export const isInPlayer = () => !["paint", "walk"].includes(mode());

/**
 * @param {string} chosen
 * @param {Work} [toPlay]
 */
export function setMode(chosen, toPlay) {
  [stage.dataset.mode, autoplay] = [chosen, toPlay];
  if (!isInPlayer()) host.shadowRoot?.replaceChildren();
  one(`#modes [value=${chosen}]`, HTMLInputElement).checked = true;
}

/** The route or the loss, with a ring on each cause of an error. */
function overlayOf(/** @type {Known} */ { solve, review, fault }) {
  const errors = review?.findings.filter(({ severity }) => severity === "error") ?? [];
  const loss = review?.soft_lock ?? review?.best_soft_lock;
  const { best_moves, best_passages } = solve?.unknown ?? {};
  return {
    moves: loss?.moves ?? solve?.moves ?? best_moves ?? "",
    passages: loss?.passages ?? solve?.passages ?? best_passages ?? [],
    is_lost: Boolean(loss),
    causes: fault?.position ? [fault.position] : errors.flatMap((error) => error.cells ?? []),
    cause_rooms: errors.flatMap((error) => error.rooms ?? []),
    cause_passages: errors.flatMap((error) => error.passages ?? []),
    window: cellsInSight(),
  };
}

/** @type {(work: Work, signal: AbortSignal) => Promise<void>} */
async function showPlayer(work, signal) {
  const request = { input: timedInputOf(work), format: "html", mode: mode() };
  const player = mount(host, new TextDecoder().decode(await ask("picture", request, signal)), relay);
  player.select(mode() === "search" && host.shadowRoot?.getElementById("search") ? "search" : "route");
  if (autoplay === work && !matchMedia("(prefers-reduced-motion: reduce)").matches) player.play();
  autoplay = undefined;
}

/**
 * A level with a fault can still be painted. Where nothing can be drawn, the last picture stays, marked as stale.
 * @param {Work} work
 * @param {Known} known
 */
export async function showStage(work, known) {
  drawing.abort();
  const { signal } = (drawing = new AbortController());
  const view = isInPlayer() ? host : boardElement;
  redraw = () => void (isInPlayer() || showStage(work, known));
  if (isInPlayer() || (known.fault && mode() === "walk")) view.classList.add("stale");
  stage.classList.toggle("faulty", Boolean(known.fault));
  // The last picture is of no help with another file.
  if (known.fault && work.name !== drawnName) view.classList.add("blank");
  if (known.fault && mode() !== "paint") return;
  try {
    if (isInPlayer()) await showPlayer(work, signal);
    else if (mode() === "walk") await showWalk(work, signal);
    else {
      const overlay = overlayOf(known);
      showBoard(await ask("board", { input: inputOf(work), ...overlay }, signal));
      showBrushes();
      dryPaint();
      one("#loss-hint").hidden = !overlay.is_lost;
    }
    view.classList.remove("stale", "blank");
    drawnName = work.name;
  } catch (error) {
    if (signal.aborted) return;
    view.classList.add("stale");
    dryPaint();
    const fault = /** @type {Fault} */ (error);
    // A level that cannot be read is reported with the results. Any other cannot be drawn.
    if (known.fault || fault.line || fault.option) return;
    view.classList.add("blank");
    complain(fault);
  }
}
