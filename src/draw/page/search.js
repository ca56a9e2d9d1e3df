// The view that shows the search spreading, with a panel for each layer.

/** @import { Data, Layer, Say, View } from "./types.js" */

import { all, one } from "./dom.js";

/**
 * Paints the first `seen` states of a layer: their cells under the signs, their depths over them.
 * @param {HTMLCanvasElement[]} canvases
 * @param {Data} data
 * @param {Layer} layer
 * @param {{seen: number, depth: number, route: number[], width: number}} moment
 * @param {Record<string, string>} colours
 */
function paint(canvases, data, { cells, depths, tiles }, { seen, depth, route, width }, colours) {
  const size = width / (data.columns + 2 * data.frame);
  const hasDepths = size >= 14 * devicePixelRatio;
  const [under, over] = canvases.map((canvas, index) => {
    canvas.width = index === 0 || hasDepths ? width : 1;
    canvas.height = Math.round(size * (data.rows + 2 * data.frame));
    return canvas.getContext("2d");
  });
  if (!under || !over) return;
  const [onRoute, withSign] = [new Set(route), new Set(tiles)];
  const edge = (/** @type {number} */ cells) => Math.round((cells + data.frame) * size);
  const small = Math.max(size * 0.28, 8 * devicePixelRatio);
  /** @type {(pen: CanvasRenderingContext2D, colour: string, box: number[], radius: number) => void} */
  const fill = (pen, colour, [x, y, across, down], radius) => {
    pen.fillStyle = colour;
    pen.beginPath();
    pen.roundRect(x, y, across, down, radius);
    pen.fill();
  };
  over.textAlign = "center";
  over.textBaseline = "middle";
  cells.slice(0, seen).forEach((cell, index) => {
    const [row, column] = [Math.floor(cell / data.columns), cell % data.columns];
    const [x, y] = [edge(column), edge(row)];
    const box = [x, y, edge(column + 1) - x, edge(row + 1) - y];
    const isFront = depths[index] === depth && !onRoute.has(cell);
    fill(under, onRoute.has(cell) ? colours.way : colours.seen, box, 0);
    if (isFront) fill(under, colours.front, box, size / 2);
    if (!hasDepths) return;
    const digits = String(depths[index]);
    if (withSign.has(cell)) {
      const across = small * (0.55 + 0.6 * digits.length);
      fill(over, colours.text, [x + size - across, y + size - small * 1.2, across, small * 1.2], small);
      over.font = `bold ${small}px system-ui, sans-serif`;
      over.fillStyle = colours.paper;
      over.fillText(digits, x + size - across / 2, y + size - small * 0.55, across * 0.9);
    } else {
      over.font = `${Math.min(size * 0.5, 22 * devicePixelRatio)}px system-ui, sans-serif`;
      over.fillStyle = isFront || onRoute.has(cell) ? "#000" : colours.text;
      over.fillText(digits, x + size / 2, y + size * 0.53, size * 0.9);
    }
  });
}

/**
 * @param {HTMLElement} page
 * @param {Data} data
 * @param {Say} say
 * @returns {View}
 */
export function searchView(page, data, say) {
  const steps = Math.max(0, ...data.layers.map(({ depths }) => depths[depths.length - 1]));
  const section = one("#search", HTMLElement, page);
  const panels = all("figure", HTMLElement, section).map((figure, index) => ({
    figure,
    canvases: all("canvas", HTMLCanvasElement, figure),
    count: one("small", HTMLElement, figure),
    route: data.way.flatMap(([layer, cell]) => (layer === index ? [cell] : [])),
    painted: "",
  }));
  const last = section.querySelector(".last");
  /** @type {Element | null | undefined} The route's cell, in its layer's panel. */
  let subject;
  /** @type {(number: number, noun: string) => string} */
  const counted = (number, noun) =>
    `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;

  /** @param {number} time */
  function show(time) {
    if (panels.length === 0) return;
    const depth = Math.floor(time);
    const width = Math.round(panels[0].figure.clientWidth * devicePixelRatio);
    const { color: text, backgroundColor: paper } = getComputedStyle(page);
    const swatches = all(".legend i", HTMLElement, section);
    const named = swatches.map((it) => [it.className, getComputedStyle(it).backgroundColor]);
    const colours = { text, paper, ...Object.fromEntries(named) };
    const isDone = depth === steps;
    section.classList.toggle("done", isDone);
    const [layer, cell] = data.way[depth] ?? [];
    const followed = isDone ? last : panels[layer]?.figure;
    subject = followed?.querySelector(isDone ? "g.ending" : ".subject");
    if (!isDone) {
      subject?.setAttribute("cx", String((cell % data.columns) + 0.5));
      subject?.setAttribute("cy", String(Math.floor(cell / data.columns) + 0.5));
    }
    let [states, layers] = [0, 0];
    data.layers.forEach((layer, index) => {
      const panel = panels[index];
      const seen = layer.depths.findLastIndex((found) => found <= depth) + 1;
      const route = isDone ? panel.route : [];
      const look = String([seen, layer.depths[seen - 1] === depth, route.length, width, text]);
      states += seen;
      layers += Math.min(seen, 1);
      panel.figure.classList.toggle("followed", panel.figure === followed);
      if (panel.painted === look) return;
      panel.painted = look;
      panel.figure.classList.toggle("unseen", seen === 0);
      panel.count.textContent = say(counted(seen, "state"));
      paint(panel.canvases, data, layer, { seen, depth, route, width }, colours);
    });
    const tally = `${counted(states, "state")} in ${counted(layers, "layer")}`;
    one("#tally", HTMLElement, section).textContent = say(tally);
  }
  return { steps, time: 0, show, subject: () => subject };
}
