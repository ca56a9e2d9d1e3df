// The page's clock and controls.

/** @import { Data, Say, View } from "./types.js" */

import { all, keepInSight, one } from "./dom.js";
import { LARGEST_CELL, LEGIBLE_CELL, fitPanels } from "./panels.js";
import { routeView } from "./route.js";
import { searchView } from "./search.js";

/**
 * Brings a page to life.
 * @param {HTMLElement} page
 * @param {Say} say
 */
export function start(page, say = (english) => english) {
  const part = (/** @type {string} */ selector) => one(selector, HTMLElement, page);
  /** @type {Data} */
  const data = JSON.parse(one("#data", HTMLScriptElement, page).text);
  const [sheet, viewport, playButton] = ["#sheet", "#viewport", "#play"].map(part);
  const scrubber = one("#scrubber", HTMLInputElement, page);
  const speed = one("#speed", HTMLSelectElement, page);
  const tabs = all("[role=tab]", HTMLElement, page);
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  const still = { steps: 0, time: 0, show() {} };
  /** @type {Record<string, View | undefined>} */
  const views = { route: routeView(page, data), search: data.isGraph ? undefined : searchView(page, data, say) };
  /** @type {View} */
  let view = still;
  /** The pending animation frame, while playing. */
  let frame = 0;
  /** @type {number | undefined} Settled when the maze first has a size. */
  let zoom;
  /** @type {Element | undefined} */
  let inSight;

  function show() {
    const step = Math.floor(view.time);
    view.show(stillness.matches ? step : view.time);
    scrubber.value = String(step);
    part("#position").textContent = say(`${data.isGraph ? "move" : "step"} ${step} of ${view.steps}`);
  }

  /** @param {number} time */
  function seek(time) {
    view.time = Math.max(0, Math.min(time, view.steps));
    show();
    // Once only, so that a reader can scroll away while it plays.
    const subject = view.subject?.();
    if (subject !== inSight) keepInSight(sheet, (inSight = subject), 0.02);
  }

  function pause() {
    cancelAnimationFrame(frame);
    [frame, inSight] = [0, undefined];
    playButton.classList.remove("running");
    playButton.setAttribute("aria-label", say("Play"));
  }

  /** @param {number} step */
  function jump(step) {
    pause();
    seek(step);
  }

  /** @param {number} steps */
  function move(steps) {
    jump(Math.floor(view.time) + steps);
  }

  function play() {
    jump(view.time === view.steps ? 0 : view.time);
    playButton.classList.add("running");
    playButton.setAttribute("aria-label", say("Pause"));
    // A short route is walked at a pace that the eye can follow, and a long one in under a minute.
    const stepsPerSecond = Math.max(7, view.steps / 45);
    let before = performance.now();
    frame = requestAnimationFrame(function advance() {
      const now = performance.now();
      const seconds = Math.min((now - before) / 1000, 0.25);
      before = now;
      const duration = view.duration?.(Math.floor(view.time)) ?? 1;
      seek(view.time + (seconds * stepsPerSecond * Number(speed.value)) / duration);
      if (view.time < view.steps && page.isConnected) frame = requestAnimationFrame(advance);
      else pause();
    });
  }

  /** @param {number} factor */
  function zoomBy(factor) {
    const width = one(".maze", SVGElement, viewport).getBoundingClientRect().width;
    if (width === 0) return;
    const unzoomedCell = width / (data.columns + 2 * data.frame) / (zoom ?? 1);
    const most = Math.max(1, LARGEST_CELL / unzoomedCell);
    // Only their numbers tell walkers apart, and only their names rooms.
    const mustBeRead = data.isGraph || data.polylines.some(({ walker }) => walker > 0);
    zoom ??= mustBeRead ? LEGIBLE_CELL / unzoomedCell : 1;
    zoom = Math.max(1, Math.min(zoom * factor, most));
    page.style.setProperty("--zoom", String(zoom));
    viewport.classList.toggle("zoomed", zoom > 1);
    part("#zoom").hidden = most < 1.5 && zoom === 1;
    part("#zoom-out").ariaDisabled = String(zoom === 1);
    part("#zoom-in").ariaDisabled = String(zoom === most);
    if (factor === 1) return;
    show();
    keepInSight(sheet, viewport, 0.02);
  }

  function layOut() {
    page.style.setProperty("--header", `${part("header").offsetHeight}px`);
    for (const control of all("#controls > *", HTMLElement, page)) {
      control.hidden = control.id === "zoom" || view.steps === 0;
    }
    part("#controls").hidden = false;
    zoomBy(1);
    part("#controls").hidden = view.steps === 0 && part("#zoom").hidden;
    for (const panels of all("section:not([hidden], #repair) .panels", HTMLElement, page)) {
      fitPanels(panels, sheet, data);
    }
    show();
  }

  /** @param {string} name The id of a view. */
  function select(name) {
    for (const tab of tabs) {
      const id = tab.getAttribute("aria-controls");
      part(`#${id}`).hidden = id !== name;
      tab.setAttribute("aria-selected", String(id === name));
      tab.tabIndex = id === name ? 0 : -1;
    }
    pause();
    view = views[name] ?? still;
    view.time = Math.floor(view.time);
    scrubber.max = String(view.steps);
    // Room for the longest reading, so that the scrubber keeps its length under a finger.
    part("#position").style.minWidth = `${7 + 2 * scrubber.max.length}ch`;
    layOut();
  }

  /** @type {Record<string, () => void>} */
  const clicks = {
    restart: () => jump(0),
    back: () => move(-1),
    play: () => (frame ? move(0) : play()),
    forward: () => move(1),
    "zoom-in": () => zoomBy(1.6),
    "zoom-out": () => zoomBy(1 / 1.6),
  };
  /** @type {Record<string, ((steps: number) => void) | undefined>} */
  const keys = {
    " ": clicks.play,
    ArrowLeft: (steps) => move(-steps),
    ArrowRight: move,
    Home: clicks.restart,
    End: () => jump(view.steps),
    "+": clicks["zoom-in"],
    "=": clicks["zoom-in"],
    "-": clicks["zoom-out"],
  };

  /** @param {KeyboardEvent} event */
  function press(event) {
    const { key, target } = event;
    if (event.altKey || event.ctrlKey || event.metaKey) return;
    if (key === " " && target instanceof HTMLButtonElement) return;
    const sideways = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const pans = viewport.classList.contains("zoomed") && viewport.scrollWidth > viewport.clientWidth;
    if (sideways && target === viewport && pans) return;
    const tab = tabs.findIndex((tab) => tab === target);
    if (sideways && tab >= 0) {
      const next = tabs[(tab + tabs.length + sideways) % tabs.length];
      next.focus();
      return next.click();
    }
    const action = keys[key];
    if (!action || part("#controls").hidden) return;
    event.preventDefault();
    action(event.shiftKey ? 10 : 1);
  }

  /** @param {MouseEvent} event */
  function click({ target, detail }) {
    const button = target instanceof Element && target.closest("button");
    if (!button) return;
    const [name, end] = [button.getAttribute("aria-controls"), button.dataset.end];
    if (name) select(name);
    else if (end) jump(Number(end));
    else clicks[button.id]();
    // A button that a pointer pressed gives up the focus, so that Space plays and the arrows step.
    if (detail > 0) sheet.focus({ preventScroll: true });
    else if (end) keepInSight(sheet, button, 0);
  }

  page.addEventListener("click", click);
  page.addEventListener("keydown", press);
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  // The style sheet makes a change between light and dark a transition, whatever caused it.
  page.addEventListener("transitionend", show);
  new ResizeObserver(layOut).observe(page);
  select(tabs[0].getAttribute("aria-controls") ?? "");
  return { select, seek: jump, play };
}
