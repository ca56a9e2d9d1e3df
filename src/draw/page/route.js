// The view that plays the route. What shows at each step was worked out when the page was written.

/** @import { Data, View } from "./types.js" */

import { all, keepInSight, one } from "./dom.js";

/**
 * @param {HTMLElement} page
 * @param {Data} data
 * @returns {View}
 */
export function routeView(page, data) {
  const timed = all("[data-from]", Element, page).map((element) => ({
    element,
    from: Number(element.getAttribute("data-from")),
    until: Number(element.getAttribute("data-until") ?? Infinity),
    glide: element.getAttribute("data-glide")?.split(" ").map(Number),
  }));
  const lines = all("#polylines > path", SVGPathElement, page);
  for (const line of lines) one("#ahead", SVGElement, page).append(line.cloneNode());
  const walkers = all("#walkers > use", SVGElement, page);
  for (const walker of walkers) walker.style.setProperty("--sign", String(data.signSize));
  let mover = 0;
  const stages = all("#story button", HTMLElement, page);

  /**
   * The edges of the route, from cell to cell, after so many steps. A slide is one step of several.
   * @param {number} steps
   */
  function edgesAfter(steps) {
    if (data.moveEnds.length === 0) return steps;
    const whole = Math.floor(steps);
    const before = data.moveEnds[whole - 1] ?? 0;
    return before + ((data.moveEnds[whole] ?? before) - before) * (steps - whole);
  }

  /** @param {number} time */
  function show(time) {
    const now = edgesAfter(time);
    for (const { element, from, until, glide } of timed) {
      element.classList.toggle("off", now < from || now >= until);
      const offset = glide?.map((cells) => cells * (now % 1));
      if (offset) element.setAttribute("transform", `translate(${offset})`);
    }
    const places = [...data.starts];
    mover = data.polylines[0]?.walker ?? 0;
    data.polylines.forEach(({ walker, first, lengths, end }, index) => {
      const line = lines[index];
      const edges = Math.min(now - first, lengths.length);
      line.classList.toggle("off", edges <= 0);
      if (edges <= 0) return;
      let [x, y] = end;
      let dashes = "";
      if (edges < lengths.length) {
        const whole = Math.floor(edges);
        const before = lengths[whole - 1] ?? 0;
        const length = before + (lengths[whole] - before) * (edges - whole);
        ({ x, y } = line.getPointAtLength(length));
        dashes = `${length} ${lengths[lengths.length - 1] + 1}`;
      }
      line.style.strokeDasharray = dashes;
      places[walker] = [x, y];
      mover = walker;
    });
    walkers.forEach((walker, index) => (walker.style.translate = `${places[index].join("px ")}px`));

    const current = stages.find((stage) => time <= Number(stage.dataset.end));
    if (!current || current.ariaCurrent) return;
    // The list is one stop for Tab, however long it is.
    for (const stage of stages) {
      stage.ariaCurrent = stage === current ? "step" : null;
      stage.tabIndex = stage === current ? 0 : -1;
    }
    keepInSight(one("#story", HTMLElement, page), current, 0.1);
  }
  /** @type {(step: number) => number} */
  const duration = (step) => Math.max(1, Math.sqrt(edgesAfter(step + 1) - edgesAfter(step)));
  const subject = () => walkers[mover] ?? page.querySelector(".here:not(.off)");
  return { steps: data.steps, time: data.steps, show, duration, subject };
}
