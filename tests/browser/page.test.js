// What the page draws of a route and of a repair.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";

import { castle, cellOf, file, isInSight, keep, keymaze, pageTest, root, scrub, step } from "./pages.js";

/** @type {(page: Page) => Promise<(string | null)[]>} */
const inHand = (page) =>
  page.locator("#hand svg:visible").evaluateAll((keys) => keys.map((key) => key.ariaLabel));

/**
 * The ids of the signs that show on a cell.
 * @type {(page: Page, row: number, column: number) => Promise<(string | null)[]>}
 */
const signsOn = (page, row, column) =>
  page
    .locator(`.viewport [data-from] > use[transform="translate(${column || ""}.5 ${row || ""}.5)"]`)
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

pageTest("a room graph is played move by move", [keep], async (page) => {
  const place = () => page.locator(".here:not(.off) use").getAttribute("transform");
  const places = [await place()];
  for (const key of ["Home", "ArrowRight", "ArrowRight"]) {
    await page.keyboard.press(key);
    places.push(await place());
  }
  assert.equal(await page.locator("#position").textContent(), "move 2 of 4");
  assert.deepEqual([new Set(places).size, places[1]], [3, places[3]]);
});

pageTest("on opening, the start's sign is at the start and nothing covers the exit", [castle], async (page) => {
  const signAt = (/** @type {number[]} */ [row, column]) =>
    page.locator(".viewport .maze").evaluate((maze, [x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(maze.closest("svg")?.getScreenCTM() ?? undefined);
      return document.elementFromPoint(point.x, point.y)?.getAttribute("href");
    }, [column + 0.5, row + 0.5]);
  const signOf = (/** @type {string} */ meaning) => page.locator(".legend li", { hasText: meaning }).locator("use").getAttribute("href");
  assert.equal(await signAt([0, 20]), await signOf("exit"));
  assert.equal(await signAt([10, 10]), await signOf("start"));
  assert.equal(await page.getAttribute("#walkers > use", "href"), await signOf("here now"));
});

pageTest("in a room graph the player does not cover the cross", [keep, "--soft-lock"], async (page) => {
  const cross = await page.locator(".legend li", { hasText: "stuck from here" }).locator("use").getAttribute("href");
  const places = [`.viewport use[href="${cross}"]`, ".here:not(.off) use"].map((it) => page.locator(it).boundingBox());
  const [stop, player] = await Promise.all(places);
  assert.ok(stop && player && player.x + player.width < stop.x);
});

const icy = `inherit = true
[tiles]
"~" = "ice"
x = ["ice", { key = "a" }]
y = ["ice", { key = "b" }]
Y = ["ice", { door = "b" }]`;
const slide = [file("slide.txt", "0~x~y~Y~~A1"), "--legend", file("slide.toml", icy), "--consumable", "b"];
pageTest("what is in hand changes on the cell of a slide that changes it", slide, async (page) => {
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await page.selectOption("#speed", "0.25");
  await page.click("#play");
  /** @type {string[]} */
  const hands = [];
  while ((await step(page)) === 0) {
    hands[(await cellOf(page))[1]] = (await inHand(page)).join("");
    await page.clock.runFor(64);
  }
  assert.deepEqual([1, 3, 5, 7].map((column) => hands[column]), ["", "a", "ab", "a"]);
});

const repairs = {
  grid: [[join(root, "examples/levels/cellar.txt"), "--consumable", "a"], "cause", "changed by the repair"],
  "room graph": [[keep], "Red: the cause.", "Green: the repair."],
};
for (const [name, [level, cause, repair]] of Object.entries(repairs)) {
  pageTest(`each picture of a ${name}'s repair has its legend in sight`, [...level, "--fix"], async (page) => {
    const [before, after] = await page.locator("#repair .legend").all();
    for (const entry of [...[cause, repair, "stuck from here"].map((it) => before.getByText(String(it))), after.getByText(String(repair))]) {
      assert.ok(await isInSight(entry));
    }
    assert.match(await page.locator("#repair figcaption").first().innerText(), /^Soft-lock/);
  });
}

const floors = [file("top.txt", "0.."), file("low.txt", "..1"), "--join", "--fix"];
pageTest("a repair marks no cell between joined floors", floors, async (page) => {
  assert.match(await page.innerText("header"), /No repair was found/);
  assert.equal(await page.getByText("changed by the repair").count(), 0);
});
