// The playground that web/build made, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch } from "./chromium.js";
import { serveSite } from "./site.js";

const [browser, site] = await Promise.all([launch(), serveSite()]);
after(async () => {
  await browser.close();
  site.close();
});

const example = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));
const TRAP = "..A.0.A.1\n####a####";

/** Waits until an element has these words, and on failure says what it has. */
async function sees(page, selector, words) {
  const waited = page.locator(selector, { hasText: words }).first().waitFor();
  await waited.catch(async () => assert.fail(`${await page.textContent(selector)} is not ${words}`));
}

async function hasText(page, text) {
  const isThere = (text) => document.querySelector("#text").value === text;
  await page.waitForFunction(isThere, text).catch(() => {});
  assert.equal(await page.inputValue("#text"), text);
}

async function visit(page, url = site.url) {
  await page.goto(url);
  await page.waitForSelector("body:not([inert])");
}

/** Enters a maze, and waits until the board is as wide as its first row. */
async function enter(page, text) {
  await page.fill("#text", text);
  await page.waitForSelector(`#stage[style*="--columns: ${text.split("\n")[0].length};"]`);
}

async function centreOf(page, [row, column], columns) {
  const { x, y, width } = await page.locator("#cells").boundingBox();
  return [x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * width) / columns];
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The page must also raise no error, and ask no other host for anything. */
function siteTest(name, body, options = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(120_000);
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    context.on("request", (it) => it.url().startsWith(site.url) || faults.push(it.url()));
    await visit(page);
    await body(page, context);
    assert.deepEqual(faults, []);
  });
}

siteTest("it opens solved, and every example has its verdict", async (page) => {
  await sees(page, "#answer", /^\d+ steps/);
  await sees(page, "#verdict", "Sound");
  const answers = { cellar: "Soft-lock", dungeon: "48 steps", sample: "7The puzzle", vault: "Sound" };
  Object.assign(answers, { crates: "Soft-lock", ice: "steps", tiled: "Soft-lock" });
  for (const [name, words] of Object.entries(answers)) {
    await page.fill("#text", "");
    await sees(page, "#answer", "Error");
    await page.click("text=Examples");
    await page.click(`[data-example=${name}]`);
    await sees(page, "#summary", words);
  }
});

siteTest("an error points into the text, the legend or a rule", async (page) => {
  await page.fill("#text", "0..\n.?1");
  await sees(page, "mark", "?");
  await page.click("text=line 2, column 2");
  assert.equal(await page.evaluate(() => document.activeElement.selectionStart), 5);
  await page.click("summary >> text=Legend");
  await page.fill("[name=legend]", 'inherit = true\n[tiles]\n"?" = "lava"');
  await sees(page, "#findings", "line 3");
  assert.equal(await page.getAttribute("[name=legend]", "aria-invalid"), "true");
  await page.fill("[name=legend]", 'inherit = true\n[tiles]\n"?" = "wall"');
  await sees(page, "#answer", "3 steps");
  await page.fill("[name=breaks]", "many");
  await sees(page, "#answer", "whole number");
  assert.equal(await page.getAttribute("[name=breaks]", "aria-invalid"), "true");
});

siteTest("a drag paints a line, which is undone as one", async (page) => {
  await enter(page, "0....\n.....\n....1");
  await page.mouse.move(...(await centreOf(page, [0, 2], 5)));
  await page.mouse.down();
  await page.mouse.move(...(await centreOf(page, [2, 2], 5)));
  await page.mouse.up();
  await hasText(page, "0.#..\n..#..\n..#.1");
  await sees(page, "#verdict", "Unsolvable");
  await press(page, "Control+z");
  await hasText(page, "0....\n.....\n....1");
  await page.click("#redo");
  await hasText(page, "0.#..\n..#..\n..#.1");
});

siteTest("keys paint, move the start, and pass through half a pair of portals", async (page) => {
  await enter(page, "0.#..1");
  await page.focus("#board");
  await press(page, "ArrowRight", "2");
  await sees(page, "#answer", "Error");
  await press(page, "ArrowRight", "ArrowRight", "2");
  await hasText(page, "02#2.1");
  await sees(page, "#answer", "3 steps");
  await press(page, "ArrowRight", "0");
  await hasText(page, ".2#201");
  await press(page, "?");
  await sees(page, "#toast", 'no symbol "?"');
});

siteTest("a pasted sample is offered its puzzle", async (page) => {
  await page.fill("#text", readFileSync(example("puzzles/pasted.txt"), "utf8"));
  await page.click("#findings button:text-is('boj-2206')");
  await sees(page, "#answer", /^7The puzzle/);
});

siteTest("each case of a puzzle is solved and painted in its place", async (page) => {
  await page.selectOption("[name=puzzle]", "boj-4991");
  await page.fill("#text", "2 1\no*\n4 1\no..*\n0 0\n");
  await page.selectOption("[name=level]", "1");
  await sees(page, "#answer", /^3The/);
  await page.waitForSelector('#stage[style*="--columns: 4;"]');
  await page.mouse.click(...(await centreOf(page, [0, 1], 4)));
  await hasText(page, "2 1\no*\n4 1\nox.*\n0 0\n");
  await sees(page, "#answer", /^-1The/);
});

siteTest("a puzzle that cannot be won or lost gets no verdict", async (page) => {
  await page.selectOption("[name=puzzle]", "boj-9328");
  await page.fill("#text", "1\n2 3\n.$*\n***\n0\n");
  await sees(page, "#answer", /^1The/);
  await page.waitForSelector("#verdict", { state: "hidden" });
});

siteTest("a walk is told the step that lost it", async (page) => {
  await page.fill("[name=consumable]", "all");
  await enter(page, TRAP);
  await page.click("[value=walk]");
  await page.focus("#board");
  await press(page, "ArrowUp", "ArrowDown", "ArrowUp", "ArrowLeft");
  await sees(page, "#walk-status", "3 steps, and you can still win");
  await press(page, "ArrowLeft", "ArrowLeft", "ArrowLeft");
  await sees(page, "#walk-status", "Lost for good at step 4");
  await page.click("#rewind");
  await sees(page, "#walk-status", "3 steps, and");
  await press(page, ...Array(5).fill("ArrowRight"));
  await sees(page, "#walk-status", "Won in 8 steps");
  await page.click("#undo");
  await sees(page, "#walk-status", "7 steps, and");
});

siteTest("the player plays the route, the loss and the search", async (page) => {
  await page.fill("[name=consumable]", "all");
  await enter(page, TRAP);
  await page.click("#modes [value=route]");
  await sees(page, "#position", "step 6 of 6");
  await page.click("#modes [value=loss]");
  await sees(page, "#position", "step 4 of 4");
  await page.click("#modes [value=search]");
  await sees(page, "b.ending", "won here");
});

siteTest("a repair is one click, and one undo", async (page) => {
  await enter(page, "0.A.a.1");
  await sees(page, "#findings", "Key behind own door");
  await page.click("text=Apply >> nth=0");
  await hasText(page, "0aA...1");
  await sees(page, "#verdict", "Sound");
  await page.click("#undo");
  await hasText(page, "0.A.a.1");
});

siteTest("a long search leaves the page alive, and an edit ends it", async (page) => {
  const keys = [..."abcdefghijklmnopqrstuvwxyz"];
  const cell = (at) => (at % 7 === 0 ? keys[(at * at + (at >> 5)) % 26] : at % 131 ? "." : "@");
  const row = (_, row) => Array.from({ length: 60 }, (_, at) => cell(row * 60 + at)).join("");
  await page.click("text=More rules");
  await page.fill("[name=timeout]", "100000");
  await enter(page, Array.from({ length: 60 }, row).join("\n"));
  await sees(page, "#answer", "Searching…");
  const ended = Promise.any(page.workers().map((worker) => worker.waitForEvent("close")));
  await enter(page, "0.1");
  await sees(page, "#answer", "2 steps");
  await ended;
});

siteTest("the generator makes a maze, or says why not", async (page) => {
  await page.click("#new");
  await page.fill("[name=rows]", "2");
  await page.click("text=Make it");
  await sees(page, "#refusal", "dungeon");
  await page.selectOption("[name=family]", "empty");
  await page.fill("[name=columns]", "3");
  await page.click("text=Make it");
  await hasText(page, "0..\n..1\n");
});

siteTest("a dropped map asks for its tileset, and a project's levels can be joined", async (page) => {
  const drop = async (name) => {
    const dropFile = ([name, text]) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], name));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    };
    await page.evaluate(dropFile, [name, readFileSync(example(`editors/${name}`), "utf8")]);
  };
  await drop("keep.tmx");
  await sees(page, "#findings", "stone.tsx");
  await drop("stone.tsx");
  await sees(page, "#toast", "a draft");
  await drop("keep.toml");
  await sees(page, "#verdict", "Soft-lock");
  await page.setInputFiles("#picker", ["editors/abbey.ldtk", "editors/abbey.toml"].map(example));
  await page.selectOption("[name=level]", "join");
  await sees(page, "#answer", "51 steps");
});

siteTest(
  "work survives a reload, a link and a damaged link",
  async (page) => {
    await enter(page, "a0.A.1");
    await page.click("#link");
    await sees(page, "#toast", "copied");
    const link = await page.evaluate(() => navigator.clipboard.readText());
    await enter(page, "0.1");
    await visit(page);
    await hasText(page, "0.1");
    await page.goto("about:blank");
    await page.goto(link.slice(0, -5));
    await sees(page, "#toast", "damaged");
    await hasText(page, "0.1");
    await visit(page, link);
    await sees(page, "#answer", "6 steps");
    await visit(page);
    await page.click("#undo");
    await hasText(page, "0.1");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

siteTest("it saves every format", async (page) => {
  await enter(page, "a0.A.1");
  const starts = { text: /^a0.A.1$/, svg: /^<svg.*6 steps/s, png: /^.PNG/, html: /^<!doctype.*6 steps/s };
  for (const [format, start] of Object.entries(starts)) {
    await page.click("text=Save");
    const saved = page.waitForEvent("download");
    await page.click(`[data-format=${format}]`);
    assert.match(readFileSync(await (await saved).path(), "latin1"), start);
  }
});

siteTest("names that look like markup stay text", async (page) => {
  const name = "<i id=x>&amp;";
  await page.click("summary >> text=Legend");
  await page.fill("[name=legend]", `inherit = true\n[tiles]\nk = { key = "${name}" }\nK = { door = "${name}" }`);
  await enter(page, "k0K1");
  await sees(page, "#facts", name);
  assert.equal(await page.locator("#x").count(), 0);
  await page.click("#modes [value=route]");
  await sees(page, "#story", name);
  assert.equal(await page.locator("#x").count(), 0);
});

siteTest(
  "a Korean phone in the dark paints and walks by touch",
  async (page) => {
    await sees(page, "#verdict", "안전");
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
    const paper = () => page.evaluate(() => getComputedStyle(document.querySelector("#stage")).backgroundColor);
    assert.equal(await paper(), "rgb(23, 27, 35)");
    await enter(page, "0.1\n...");
    await page.locator("#board").scrollIntoViewIfNeeded();
    await page.touchscreen.tap(...(await centreOf(page, [0, 1], 3)));
    await sees(page, "#answer", "4걸음");
    await page.tap("[value=walk]");
    const [left, down] = await Promise.all([..."LD"].map((way) => page.locator(`#pad [value=${way}]`).boundingBox()));
    assert.ok(left.x < down.x && left.y === down.y, "the pad is laid out as the arrow keys are");
    await page.tap("#pad [value=D]");
    await sees(page, "#walk-status", "1걸음, 아직");
    await page.tap("#theme");
    await page.tap("#language");
    await visit(page);
    await sees(page, "#verdict", "Sound");
    assert.equal(await paper(), "rgb(255, 255, 255)");
  },
  { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true, locale: "ko", colorScheme: "dark" },
);
