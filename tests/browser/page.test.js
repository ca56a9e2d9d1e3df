// The page that `keymaze show` writes, in a real browser. KEYMAZE names the command to test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { launch } from "./chromium.js";

/** @typedef {import("playwright-core").Page} Page */

const root = fileURLToPath(new URL("../..", import.meta.url));
const keymaze = resolve(root, process.env.KEYMAZE ?? "target/debug/keymaze");
const castle = join(root, "examples/castle.txt");
const folder = mkdtempSync(join(tmpdir(), "keymaze-"));

const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(name: string, content: string) => string} */
function file(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/**
 * Tests a page, which must also raise no error and ask for no other file.
 * @param {string} name
 * @param {string[]} command What follows `keymaze show`.
 * @param {(page: Page) => Promise<void>} body
 * @param {import("playwright-core").BrowserContextOptions} options
 */
function pageTest(name, command, body, options = {}) {
  test(name, async () => {
    const out = join(folder, "page.html");
    execFileSync(keymaze, ["show", ...command, "-o", out]);
    const page = await browser.newPage({ offline: true, ...options });
    const url = pathToFileURL(out).href;
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    page.on("request", (request) => request.url() !== url && faults.push(request.url()));
    await page.goto(url);
    await body(page);
    assert.deepEqual(faults, []);
    await page.close();
  });
}

const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** @type {(...options: string[]) => string} */
const generated = (...options) =>
  execFileSync(keymaze, ["gen", "--seed", "3", ...options], { encoding: "utf8" });

/**
 * Whether the middle of an element is on the screen, with nothing that clips or covers it.
 * @type {(locator: import("playwright-core").Locator) => Promise<boolean>}
 */
const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return Boolean((element.closest("#viewport, figure") ?? element).contains(hit));
  });

/** @type {(page: Page, selector: string) => Promise<number>} */
const widthOf = async (page, selector) =>
  (await page.locator(selector).first().boundingBox())?.width ?? 0;

/** @type {(page: Page) => Promise<number>} */
const step = async (page) => Number(await page.inputValue("#scrubber"));

/** @type {(page: Page, to: number) => Promise<void>} */
const scrub = (page, to) => page.fill("#scrubber", String(to));

/** @type {(page: Page) => Promise<(string | null)[]>} */
const inHand = (page) =>
  page.locator("#hand svg:visible").evaluateAll((keys) => keys.map((key) => key.ariaLabel));

/**
 * The `[row, column]` at which a walker is drawn.
 * @type {(page: Page, walker?: number) => Promise<number[]>}
 */
const cellOf = (page, walker = 0) =>
  page.locator("#walkers > use").nth(walker).evaluate((use) => {
    const { x, y, width, height } = use.getBoundingClientRect();
    const toCells = use.closest("svg")?.getScreenCTM()?.inverse();
    const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toCells);
    return [Math.floor(middle.y), Math.floor(middle.x)];
  });

/**
 * The ids of the signs that show on a cell.
 * @type {(page: Page, row: number, column: number) => Promise<(string | null)[]>}
 */
const signsOn = (page, row, column) =>
  page
    .locator(`#viewport [data-from] > use[transform="translate(${column || ""}.5 ${row || ""}.5)"]`)
    .filter({ visible: true })
    .evaluateAll((signs) => signs.map((sign) => sign.getAttribute("href")));

pageTest("the walker stands on the route's cell at every step", [castle], async (page) => {
  const [, moves] = execFileSync(keymaze, [castle, "--route"], { encoding: "utf8" }).split("\n");
  let [row, column] = [10, 10];
  await page.keyboard.press("Home");
  for (const move of moves) {
    assert.deepEqual(await cellOf(page), [row, column]);
    await page.keyboard.press("ArrowRight");
    row += Number(move === "D") - Number(move === "U");
    column += Number(move === "R") - Number(move === "L");
  }
  assert.deepEqual(await cellOf(page), [0, 20]);
  assert.equal(await page.textContent("#position"), `step ${moves.length} of ${moves.length}`);
});

pageTest("picking up a key puts it in hand and opens its door", [castle], async (page) => {
  await scrub(page, 17);
  const [doorA, doorB] = [await signsOn(page, 4, 3), await signsOn(page, 10, 3)];
  assert.deepEqual(await inHand(page), []);
  await page.click("#forward");
  assert.deepEqual(await inHand(page), ["a"]);
  assert.equal((await signsOn(page, 4, 3)).length, 1);
  assert.notDeepEqual(await signsOn(page, 4, 3), doorA);
  assert.deepEqual(await signsOn(page, 10, 3), doorB);
  await page.click("#back");
  assert.deepEqual(await signsOn(page, 4, 3), doorA);

  await page.locator("#story button").nth(2).click();
  assert.deepEqual(await inHand(page), ["a", "b", "c"]);
  assert.deepEqual(await cellOf(page), [6, 0]);
});

pageTest("it plays, pauses and stops at the end, by keyboard", [castle], async (page) => {
  await page.clock.install();
  await page.keyboard.press("Space");
  await page.clock.runFor(2000);
  await page.keyboard.press("Space");
  const paused = await step(page);
  assert.ok(paused > 0 && paused < 150, String(paused));
  await page.clock.runFor(1000);
  assert.equal(await step(page), paused);
  await page.keyboard.press("Shift+ArrowRight");
  assert.equal(await step(page), paused + 10);

  await page.keyboard.press("End");
  const last = await step(page);
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Space");
  await page.clock.runFor(1000);
  assert.equal(await step(page), last);
  assert.equal(await page.getAttribute("#play", "aria-label"), "Play");
});

pageTest("the search spreads into a panel for each key set", [file("a.txt", "a.0A1")], async (page) => {
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.ok((await widthOf(page, "#search figure")) > 500);
  const counts = () => page.locator("#search small").allTextContents();
  const pixels = () =>
    page.locator("#search figure").last().locator("canvas").first().evaluate((c) => c instanceof HTMLCanvasElement && c.toDataURL());
  assert.deepEqual(await counts(), ["1 state", "0 states"]);
  const blank = await pixels();
  await scrub(page, 2);
  assert.deepEqual(await counts(), ["2 states", "1 state"]);
  assert.notEqual(await pixels(), blank);
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#tally"), "7 states in 2 layers");
  assert.equal(await step(page), 6);

  const inkOnExit = await page.locator(".last .stack > :last-child").evaluate((canvas) => {
    if (!(canvas instanceof HTMLCanvasElement)) return false;
    const pixels = canvas.getContext("2d")?.getImageData(canvas.width * 0.85, 0, 999, 999);
    return pixels?.data.some(Boolean);
  });
  assert.ok(inkOnExit, "the depth is drawn over the exit's sign");
});

const rules = [file("rules.txt", "@aA2#2.\n@#.#..1"), "--consumable", "a", "--breaks", "1"];
pageTest("walkers, spent keys and portals", [...rules, "--moves", "1:R 0:RRRRD"], async (page) => {
  await scrub(page, 2);
  assert.deepEqual([await cellOf(page, 0), await cellOf(page, 1)], [[0, 1], [1, 1]]);
  assert.deepEqual(await inHand(page), ["a"]);
  await scrub(page, 4);
  assert.deepEqual(await inHand(page), []);
  assert.deepEqual(await cellOf(page), [0, 5]);
  await page.click("#search-tab");
  assert.match(await page.innerText("#search"), /only for a maze with one walker/);
});

pageTest("a level with no route has only the search to play", [file("b.txt", "0.A1")], async (page) => {
  assert.equal(await page.textContent("h1"), "No route: the level cannot be won");
  assert.ok(await page.isHidden("#play"));
  await page.click("#search-tab");
  assert.ok(await page.isVisible("#play"));
});

/** @type {(name: string) => string[]} */
const rule = (name) => {
  const path = join(root, "examples/rules", name);
  return [`${path}.txt`, "--legend", `${path}.toml`];
};

pageTest("a switch opens one gate and shuts the other", rule("switches"), async (page) => {
  const looks = async () => [await signsOn(page, 1, 3), await signsOn(page, 1, 7)];
  await scrub(page, 0);
  const [before, lever] = [await looks(), await signsOn(page, 0, 0)];
  await page.locator("#story button").first().click();
  const [first, second] = await looks();
  assert.notDeepEqual(first, before[0]);
  assert.notDeepEqual(second, before[1]);
  assert.notDeepEqual(await signsOn(page, 0, 0), lever);
  await page.keyboard.press("End");
  assert.deepEqual(await looks(), before);
});

const pushes = [...rule("crates"), "--moves", "RRRR"];
pageTest("a crate glides from cell to cell, and fills a pit", pushes, async (page) => {
  await scrub(page, 1);
  const [crate, pit] = [await signsOn(page, 1, 2), await signsOn(page, 1, 5)];
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.click("#play");
  await page.clock.runFor(70);
  const offset = await page.locator("[data-glide]:visible").getAttribute("transform");
  assert.match(offset ?? "", /^translate\(0\.\d+,0\)$/);
  await scrub(page, 2);
  assert.deepEqual([await signsOn(page, 1, 2), await signsOn(page, 1, 3)], [[], crate]);
  await scrub(page, 4);
  assert.ok(!(await signsOn(page, 1, 4)).includes(crate[0]));
  assert.notDeepEqual(await signsOn(page, 1, 5), pit);
});

pageTest("a slide is one step, and glides", [...rule("ice"), "--moves", "R"], async (page) => {
  assert.deepEqual([await step(page), await cellOf(page)], [1, [0, 4]]);
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.click("#play");
  await page.clock.runFor(150);
  assert.deepEqual([await step(page), await cellOf(page)], [0, [0, 2]]);
});

const kind = "</script><img src=x>";
const legend = file("legend.toml", `inherit = true\n[tiles]\nk = { key = "${kind}" }`);
pageTest("names stay text", [file("&amp;.txt", "0k1"), "--legend", legend], async (page) => {
  assert.ok((await page.innerText("#story")).includes(kind));
  assert.ok((await page.title()).includes("&amp;.txt"));
  assert.equal(await page.locator("img").count(), 0);
});

pageTest("it follows the reader's light or dark", [castle], async (page) => {
  const paper = () => page.locator("#player").evaluate((it) => getComputedStyle(it).backgroundColor);
  assert.equal(await paper(), "rgb(255, 255, 255)");
  await page.emulateMedia({ colorScheme: "dark" });
  assert.equal(await paper(), "rgb(23, 27, 35)");
});

pageTest(
  "every view fits a phone, and zooming follows the walker",
  [castle, "--layers"],
  async (page) => {
    assert.equal(await page.locator("#layers figure:visible").count(), 5);
    for (const view of ["layers", "search", "route"]) {
      await page.tap(`#${view}-tab`);
      assert.equal(await page.locator("#sheet").evaluate((sheet) => sheet.scrollWidth), 360);
    }
    await page.tap("#zoom-in");
    await page.tap("#zoom-in");
    assert.ok((await page.locator("#viewport").evaluate((box) => box.scrollLeft)) > 360);
    await page.tap("#restart");
    assert.equal(await step(page), 0);
  },
  phone,
);

pageTest("Space plays after a click on any control, and presses a button reached by Tab", [castle], async (page) => {
  const isPlaying = async () => (await page.getAttribute("#play", "aria-label")) === "Pause";
  for (const control of ["#restart", "#forward", "#zoom-in", "#story button", "#scrubber", "#search-tab"]) {
    await page.locator(control).first().click();
    await page.keyboard.press("Space");
    assert.ok(await isPlaying(), control);
    await page.keyboard.press("Space");
  }
  await page.focus("#speed");
  await page.keyboard.press("Space");
  assert.ok(await isPlaying());
  await page.focus("#restart");
  await page.keyboard.press("Space");
  assert.deepEqual([await isPlaying(), await step(page)], [false, 0]);
});

pageTest("the scrubber agrees with the step after the browser goes back", [castle], async (page) => {
  await scrub(page, 17);
  await page.goto("about:blank");
  await page.goBack();
  assert.equal(await page.textContent("#position"), `step ${await step(page)} of 168`);
});

const large = file("large.txt", generated("--size", "50x50", "--keys", "6", "--family", "braid"));
pageTest("a large search has dark walls, and keeps the route's layer in sight", [large], async (page) => {
  await page.click("#search-tab");
  const frame = page.locator("#search .maze > path").first();
  assert.equal(await frame.evaluate((it) => getComputedStyle(it).stroke), "rgb(57, 66, 87)");
  await scrub(page, 150);
  assert.ok(await isInSight(page.locator(".followed")));
  assert.ok(await page.getByText("won here").isHidden());
  await page.keyboard.press("End");
  assert.ok(await isInSight(page.getByText("won here")));
  assert.ok(await isInSight(page.locator("g.ending")));
});

const trap = [file("trap.txt", "1A0a....A."), "--consumable", "a", "--soft-lock"];
pageTest("the search goes on past a win to a trap, and marks it", trap, async (page) => {
  await page.click("#search-tab");
  await page.keyboard.press("End");
  assert.equal(await step(page), 6);
  assert.match(await page.innerText(".followed"), /1 key spent\s+trapped here/);
  assert.ok(await isInSight(page.locator("g.ending")));
});

const cells = generated("--size", "81x81", "--keys", "8", "--family", "vault").replace(/[A-Z]/g, ".");
const vault = file("vault.txt", cells.replace(/\.\.\.(.{79}).@.(.{79})\.\.\./s, "@#@$1###$2@#@"));
pageTest("a vault opens with legible walkers, and pans by keyboard", [vault], async (page) => {
  assert.equal(await page.locator("#walkers > use").count(), 4);
  assert.ok((await widthOf(page, "#walkers > use")) > 15);
  await page.keyboard.press("Home");
  const before = await page.locator("#viewport").evaluate((box) => box.scrollLeft);
  await page.press("#viewport", "ArrowRight");
  await page.waitForFunction((left) => document.querySelector("#viewport")?.scrollLeft !== left, before);
  assert.equal(await step(page), 0);
});

pageTest(
  "on a phone the controls hide neither the walker nor the focus",
  [vault],
  async (page) => {
    const stages = await page.locator("#story button").all();
    await page.focus("#viewport");
    for (const stage of stages) {
      await page.keyboard.press("Tab");
      assert.ok(await isInSight(stage));
    }
    await page.tap("#restart");
    assert.ok(await isInSight(page.locator("#walkers > use").first()));
  },
  phone,
);

for (const [shape, maze] of [["tall", `0..\n${".#.\n".repeat(48)}..1`], ["wide", `0${".".repeat(48)}1\n`.repeat(3).replace(/(?<=\n)0/g, ".")]]) {
  pageTest(`a ${shape} maze zooms without losing its short side`, [file(`${shape}.txt`, maze)], async (page) => {
    const before = await widthOf(page, "#viewport .maze");
    await page.keyboard.type("++++++++");
    assert.ok((await widthOf(page, "#viewport .maze")) > 3 * before);
    const overflows = await page
      .locator("#viewport")
      .evaluate((box) => [box.scrollHeight > box.clientHeight + 1, box.scrollWidth > box.clientWidth + 1]);
    assert.deepEqual(overflows, [shape === "tall", shape === "wide"]);
    assert.ok(await isInSight(page.locator("#walkers > use")));
  });
}

pageTest("another page can mount the player, in its own words and theme", [castle], async (page) => {
  const html = readFileSync(join(folder, "page.html"), "utf8");
  await page.goto("about:blank");
  page.removeAllListeners("request");
  const body = `<input><div id="host" style="width: 500px; height: 500px"></div>`;
  await page.route("**", (route) => {
    const { pathname } = new URL(route.request().url());
    return route.fulfill(pathname.endsWith(".js") ? { path: join(root, "src/draw", pathname) } : { contentType: "text/html", body });
  });
  await page.goto("http://host.test/");
  await page.evaluate(
    async ([html, module]) => {
      const { mount } = await import(module);
      const host = document.getElementById("host");
      mount(host, html).play();
      mount(host, html, (/** @type {string} */ text) => `<${text}>`).select("search");
    },
    [html, "/page/mount.js"],
  );
  assert.equal(await page.locator("#player").count(), 1);
  assert.equal(await page.getAttribute("#play", "aria-label"), "<Play>");
  await page.press("body > input", "End");
  await page.click("#forward");
  await page.keyboard.press("ArrowRight");
  assert.equal(await page.textContent("#position"), "<step 2 of 168>");
  assert.equal(await page.textContent("#search-tab"), "<Search>");

  const canvas = page.locator("canvas").first();
  const pixels = () => canvas.evaluate((it) => it instanceof HTMLCanvasElement && it.toDataURL());
  const light = await pixels();
  await page.locator("#player").evaluate((player) => {
    document.body.style.colorScheme = "dark";
    return new Promise((resolve) => player.addEventListener("transitionend", () => resolve(null)));
  });
  assert.notEqual(await pixels(), light);
});

pageTest("a room graph is played move by move", [join(root, "examples/rooms/keep.json")], async (page) => {
  const place = () => page.locator(".here:not(.off) use").getAttribute("transform");
  const places = [await place()];
  for (const key of ["Home", "ArrowRight", "ArrowRight"]) {
    await page.keyboard.press(key);
    places.push(await place());
  }
  assert.equal(await page.locator("#position").textContent(), "move 2 of 4");
  assert.deepEqual([new Set(places).size, places[1]], [3, places[3]]);
});
