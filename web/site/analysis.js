// Keeps all that the page shows in step with the work.

/** @import { Fault, Known, Work } from "./types.js" */

import { one } from "./dom.js";
import { markFault, showFields, showLevels } from "./fields.js";
import { ask, inputOf, timedInputOf } from "./library.js";
import { needsRepair, showRepairs, showResults } from "./results.js";
import { isInPlayer, mode, setMode, showStage } from "./stage.js";
import { canRedo, canUndo, isSameLevel, work } from "./work.js";

/** Answers that come within this time are shown together, without a flash of "Searching…". */
const PATIENCE_MS = 60;
/** Repairs are sought only once the edits pause, as they take the longest. */
const PAUSE_MS = 200;
/** The player of a larger level takes too long to follow each edit. */
const LARGE_TEXT = 5000;

/** @type {Known} */
let known = {};
/** @type {Work | undefined} */
let analysed;
let searches = new AbortController();

/** @type {(milliseconds: number) => Promise<void>} */
const delay = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {boolean} withStage */
async function showKnown(withStage) {
  showResults(known);
  markFault(known.fault);
  if (withStage) await showStage(work(), known);
}

/** @param {Work} level */
async function analyse(level) {
  searches.abort();
  const { signal } = (searches = new AbortController());
  const [input, found] = [inputOf(level), /** @type {Known} */ (known = {})];
  const fail = (/** @type {Fault} */ fault) => void (found.fault ??= fault);
  const solved = ask("solve", { input: timedInputOf(level) }, signal).then((it) => (found.solve = it), fail);
  const asked = inputOf(level, { all_traps: one("#all-traps", HTMLInputElement).checked });
  const checked = ask("review", { input: asked }, signal).then((it) => (found.review = it), fail);
  ask("levels", { input }, signal).then(showLevels, () => signal.aborted || showLevels([]));
  Promise.all([checked, delay(PAUSE_MS)]).then(async () => {
    if (!needsRepair(found)) return;
    await ask("repairs", { input }, signal).then((it) => (found.repairs = it), fail);
    if (!signal.aborted) (found.fault ? showResults : showRepairs)(found);
  });

  await Promise.race([Promise.all([solved, checked]), delay(PATIENCE_MS)]);
  if (signal.aborted) return;
  // Both searches meet the same fault, and its buttons must not be replaced under a click.
  let isFaultShown = Boolean(found.fault);
  // Only the board that is painted on shows the answers, so no other stage starts again for them.
  const showLate = () => {
    if (signal.aborted || isFaultShown) return;
    isFaultShown = Boolean(found.fault);
    showKnown(mode() === "paint" || isFaultShown);
  };
  if (!found.solve) solved.then(showLate);
  if (!found.review) checked.then(showLate);
  await showKnown(true);
}

/**
 * Resolves when the stage shows the work. A long search goes on after that.
 * @param {boolean} isNew Whether to start afresh even on the same level.
 */
export async function refresh(isNew = false) {
  const [before, now] = [analysed, (analysed = work())];
  showFields(now);
  one("#undo", HTMLButtonElement).disabled = !canUndo();
  one("#redo", HTMLButtonElement).disabled = !canRedo();
  const isSame = before && isSameLevel(before, now);
  // A walk comes into sight when it is opened, or when one of its steps is undone.
  if (isSame ? String(before.moves) !== String(now.moves) : now.moves.length > 0) setMode("walk");
  else if (!isSame && isInPlayer() && now.text.length > LARGE_TEXT) setMode("paint");
  await (isSame && !isNew ? showStage(now, known) : analyse(now));
}
