// The page's clock and controls.

/** @import { Data, Say, View } from "./types.js" */

import { all, keepInSight, one } from "./dom.js";
import { ZOOM_STEP, press } from "./keyboard.js";
import { fitPanels } from "./panels.js";
import { routeView } from "./route.js";
import { searchView } from "./search.js";
import { zoomer } from "./zoom.js";

/**
 * Brings a page to life.
 * @param {HTMLElement} page
 * @param {Say} say
 */
export function start(page, say = (english) => english) {
  const part = (/** @type {string} */ selector) => one(selector, HTMLElement, page);
  /** @type {Data} */
  const data = JSON.parse(one("#data", HTMLScriptElement, page).text);
  const [sheet, playButton] = ["#sheet", "#play"].map(part);
  const scrubber = one("#scrubber", HTMLInputElement, page);
  const speed = one("#speed", HTMLSelectElement, page);
  const tabs = all("[role=tab]", HTMLElement, page);
  const stillness = matchMedia("(prefers-reduced-motion: reduce)");
  /** @type {Record<string, View & { zoom: ReturnType<typeof zoomer> }>} Each is made when it is first shown. */
  const views = {};
  /** @type {(typeof views)[string]} */
  let view;
  /** The pending animation frame, while playing. */
  let frame = 0;
  /** False from when a reader scrolls until they next use a control. */
  let isFollowing = true;

  /** @type {(name: string) => View} */
  function makeView(name) {
    if (name === "route") return routeView(page, data);
    if (name === "search") return searchView(page, data, say);
    return { steps: 0, time: 0, show() {}, subject: () => part(`#${name}`).querySelector(".subject") };
  }

  function show() {
    const step = Math.floor(view.time);
    view.show(stillness.matches ? step : view.time);
    scrubber.value = String(step);
    part("#position").textContent = say(`${data.isGraph ? "move" : "step"} ${step} of ${view.steps}`);
  }

  /** @param {boolean} scrollsSheet Otherwise only a zoomed maze is panned. */
  function follow(scrollsSheet) {
    const subject = isFollowing ? view.subject?.() : undefined;
    const panel = subject?.closest(".viewport, figure");
    if (!subject || !panel) return;
    if (panel.matches(".zoomed")) keepInSight(panel, subject, view.steps > 0 ? 0.25 : 0.5);
    if (!scrollsSheet) return;
    keepInSight(sheet, panel, 0.02);
    if (panel.clientHeight > 0.96 * sheet.clientHeight) keepInSight(sheet, subject, 0.2);
  }

  /** @param {number} time */
  function seek(time) {
    view.time = Math.max(0, Math.min(time, view.steps));
    show();
    follow(true);
  }

  function pause() {
    cancelAnimationFrame(frame);
    frame = 0;
    playButton.classList.remove("running");
    playButton.setAttribute("aria-label", say("Play"));
  }

  /** @param {number} step */
  function jump(step) {
    pause();
    isFollowing = true;
    seek(step);
  }

  /** @param {number} steps */
  function move(steps) {
    if (view.steps > 0) jump(Math.floor(view.time) + steps);
    return view.steps > 0;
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

  function playOrPause(isHeld = false) {
    if (view.steps === 0) return false;
    if (isHeld) return true;
    if (frame) move(0);
    else play();
    return true;
  }

  /** @param {number} factor */
  function zoomBy(factor) {
    const { zoom, most } = view.zoom(factor);
    part("#zoom").hidden = most < 1.5 && zoom === 1;
    part("#zoom-out").ariaDisabled = String(zoom === 1);
    part("#zoom-in").ariaDisabled = String(zoom === most);
    follow(factor !== 1);
    return most > 1;
  }

  const measureHeader = () => sheet.style.setProperty("--header", `${part("header").offsetHeight}px`);

  function layOut() {
    measureHeader();
    for (const control of all("#controls > :not(#zoom)", HTMLElement, page)) control.hidden = view.steps === 0;
    part("#controls").hidden = false;
    for (const panels of all("section:not([hidden], #repair) .panels", HTMLElement, page)) {
      fitPanels(panels, sheet, data);
    }
    show();
    zoomBy(1);
    part("#controls").hidden = view.steps === 0 && part("#zoom").hidden;
  }

  /** @param {string} name The id of a view. */
  function select(name) {
    for (const tab of tabs) {
      const id = tab.getAttribute("aria-controls");
      part(`#${id}`).hidden = id !== name;
      tab.ariaSelected = String(id === name);
      tab.tabIndex = id === name ? 0 : -1;
    }
    pause();
    view = views[name] ??= { ...makeView(name), zoom: zoomer(part(`#${name}`), data) };
    view.time = Math.floor(view.time);
    scrubber.max = String(view.steps);
    // Room for the longest reading, so that the scrubber keeps its length under a finger.
    part("#position").style.minWidth = `${7 + 2 * scrubber.max.length}ch`;
    isFollowing = true;
    layOut();
    // A search that was left under way opens where it was.
    follow(name === "search" && view.time > 0);
  }

  /** @type {Record<string, () => void>} */
  const clicks = {
    restart: () => jump(0),
    back: () => move(-1),
    play: playOrPause,
    forward: () => move(1),
    "zoom-in": () => zoomBy(ZOOM_STEP),
    "zoom-out": () => zoomBy(1 / ZOOM_STEP),
  };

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
  page.addEventListener("keydown", (event) => {
    if (press(event, { playOrPause, move, zoomBy })) event.preventDefault();
    else if (/^(Arrow|Page)/.test(event.key)) isFollowing = false;
  });
  for (const scrolling of ["wheel", "touchmove"]) {
    sheet.addEventListener(scrolling, () => (isFollowing = false), { passive: true });
  }
  // A press on a scroll bar has its box as the target.
  sheet.addEventListener("pointerdown", ({ target }) => {
    if (target instanceof Element && target.matches("#sheet, .zoomed")) isFollowing = false;
  });
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  // The style sheet makes a change between light and dark a transition, whatever caused it.
  page.addEventListener("transitionend", show);
  new ResizeObserver(layOut).observe(page);
  // While every view is still hidden, which spares styling a large one twice.
  measureHeader();
  select(tabs[0].getAttribute("aria-controls") ?? "");
  return { select, seek: jump, play };
}
