// The page's clock. What shows at each step, and where, was worked out when the page was written.
// It runs in that page, by `start`, or inside another, by `mount`.

/**
 * @typedef {object} Polyline An unbroken part of the route's line.
 * @property {number} walker
 * @property {number} first The edges before it.
 * @property {number[]} lengths How far along the line each of its edges ends.
 * @property {[number, number]} home Where its walker starts the route.
 * @property {[number, number]} end Where its walker stands afterwards.
 */
/**
 * @typedef {object} Layer The search's states that differ only in their cell, in the order they are found.
 * @property {number[]} cells Counted in reading order.
 * @property {number[]} depths
 * @property {number[]} tiles The cells that hold a sign.
 */
/**
 * @typedef {object} Data
 * @property {number} steps
 * @property {number[]} moveEnds
 * @property {number} rows
 * @property {number} columns
 * @property {number} frame The wall round the maze, in cells.
 * @property {Polyline[]} polylines
 * @property {boolean} [isGraph] Of rooms and passages, which has no line and no search.
 * @property {Layer[]} layers
 * @property {[number, number][]} way The layer and the cell after each step of a shortest route.
 */
/** @typedef {(english: string) => string} Say Gives the words to show for a text of the page. */
/**
 * @typedef {object} View
 * @property {number} steps
 * @property {number} time In steps; fractional while playing.
 * @property {(time: number) => void} show
 * @property {(step: number) => number} [duration] How long a step takes to play, if not 1.
 * @property {() => Element | undefined} [subject] What to keep in sight.
 */

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T[]}
 */
function all(selector, type, within) {
  const elements = [...within.querySelectorAll(selector)];
  return elements.flatMap((element) => (element instanceof type ? [element] : []));
}

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 */
function one(selector, type, within) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page lacks ${selector}`);
}

/** A cell's size in pixels: the least at which its sign can be read, and the most that is useful. */
const [LEGIBLE_CELL, LARGEST_CELL] = [18, 72];

/**
 * @param {HTMLElement} page
 * @param {Data} data
 * @returns {View}
 */
function routeView(page, data) {
  const viewport = one("#viewport", HTMLElement, page);
  const timed = all("[data-from]", Element, page).map((element) => ({
    element,
    from: Number(element.getAttribute("data-from")),
    until: Number(element.getAttribute("data-until") ?? Infinity),
    glide: element.getAttribute("data-glide")?.split(" ").map(Number),
  }));
  const lines = all("#polylines > path", SVGPathElement, page);
  for (const line of lines) one("#ahead", SVGElement, page).append(line.cloneNode());
  const walkers = all("#walkers > use", SVGElement, page);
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
    /** @type {Map<number, string>} */
    const offsets = new Map();
    let mover = 0;
    data.polylines.forEach(({ walker, first, lengths, home, end }, index) => {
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
      offsets.set(walker, `${x - home[0]}px ${y - home[1]}px`);
      mover = walker;
    });
    walkers.forEach((walker, index) => (walker.style.translate = offsets.get(index) ?? ""));
    const player = walkers[mover] ?? viewport.querySelector(".here:not(.off)");
    if (viewport.classList.contains("zoomed")) keepInSight(viewport, player, 0.25);

    const current = stages.find((stage) => time <= Number(stage.dataset.end));
    if (current && !current.hasAttribute("aria-current")) {
      for (const stage of stages) stage.removeAttribute("aria-current");
      current.setAttribute("aria-current", "step");
      keepInSight(one("#story", HTMLElement, page), current, 0.1);
    }
  }
  /** @type {(step: number) => number} */
  const duration = (step) => Math.max(1, Math.sqrt(edgesAfter(step + 1) - edgesAfter(step)));
  return { steps: data.steps, time: data.steps, show, duration, subject: () => viewport };
}

/**
 * Scrolls a box, and never the page, until an element is clear of its edges.
 * @param {Element} box
 * @param {Element | undefined} element
 * @param {number} margin As a share of the box.
 */
function keepInSight(box, element, margin) {
  if (!element) return;
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  /** @type {(before: number, after: number, size: number) => number} */
  const needed = (before, after, size) =>
    Math.min(before - margin * size, 0) - Math.min(after - margin * size, 0);
  box.scrollBy(
    needed(inner.left - outer.left, outer.right - inner.right, outer.width),
    needed(inner.top - outer.top, outer.bottom - inner.bottom, outer.height),
  );
}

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
function searchView(page, data, say) {
  const steps = Math.max(0, ...data.layers.map(({ depths }) => depths[depths.length - 1]));
  const section = one("#search", HTMLElement, page);
  const panels = all("figure", HTMLElement, section).map((figure, index) => ({
    figure,
    canvases: all("canvas", HTMLCanvasElement, figure),
    count: one("small", HTMLElement, figure),
    route: data.way.flatMap(([layer, cell]) => (layer === index ? [cell] : [])),
    painted: "",
  }));
  const last = section.querySelector(".last") ?? undefined;
  /** @type {Element | undefined} */
  let followed;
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
    followed = isDone ? last : panels[data.way[depth]?.[0]]?.figure;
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
  return { steps, time: 0, show, subject: () => followed };
}

/**
 * Makes a view's panels as large as lets them all fit on the screen, or else just legible.
 * @param {HTMLElement} panels
 * @param {HTMLElement} sheet
 * @param {Data} data
 */
function fitPanels(panels, sheet, { rows, columns }) {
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

  reword(page, say);
  page.addEventListener("click", click);
  page.addEventListener("keydown", press);
  scrubber.addEventListener("input", () => jump(scrubber.valueAsNumber));
  // The style sheet makes a change between light and dark a transition, whatever caused it.
  page.addEventListener("transitionend", show);
  new ResizeObserver(layOut).observe(page);
  select(tabs[0].getAttribute("aria-controls") ?? "");
  return { select, seek: jump, play };
}

/**
 * Shows a page that the library wrote inside an element of another page, in place of any before.
 * @param {HTMLElement} host It needs a definite size.
 * @param {string} html
 * @param {Say} [say]
 */
export function mount(host, html, say) {
  const written = new DOMParser().parseFromString(html, "text/html");
  const page = one("#player", HTMLElement, written);
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.replaceChildren(one("style", HTMLStyleElement, written), page);
  return start(page, say);
}
