// The playground's answers, modes and words.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { HELP } from "../../web/site/help.js";
import { KOREAN } from "../../web/site/korean.js";
import { TRAP, centreOf, drop, enter, example, hasText, openExample, press, sees, siteTest, typeLegend, visit } from "./site-test.js";

const PHONE = { viewport: { width: 360, height: 700 }, hasTouch: true, isMobile: true };

siteTest("the first load is under 2 MB with gzip", async (page, context) => {
  const loaded = new Set();
  context.on("request", (request) => loaded.add(request.url()));
  await page.evaluate(() => [localStorage, sessionStorage].forEach((store) => store.clear()));
  await visit(page);
  await sees(page, "#verdict", "Sound");
  assert.ok([...loaded].some((url) => url.endsWith(".wasm")));
  const sizes = await Promise.all([...loaded].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length));
  const total = sizes.reduce((sum, size) => sum + size);
  assert.ok(total < 2_000_000, `it is ${total} bytes; only web/build's own profile makes it small`);
});

siteTest("every example in the gallery has a picture and an answer", async (page) => {
  await page.click("#examples");
  const names = await page.locator("[data-example]").evaluateAll((all) => all.map((it) => it.dataset.example));
  await page.locator(".picture svg.maze").nth(names.length - 1).waitFor();
  await press(page, "Escape");
  const answers = { castle: "168 steps", cellar: "Soft-lock", dungeon: "48 steps", sample: "7The puzzle", vault: "Sound" };
  Object.assign(answers, { mine: "48 steps", rooms: "8 steps", tiled: "Soft-lock", breaks: "10 steps", spots: "Unsolvable" });
  for (const name of names) {
    await page.fill("#text", "");
    await sees(page, "#answer", "Error");
    await openExample(page, name);
    await sees(page, "#summary", answers[name] ?? /\d steps?Shortest/);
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

siteTest("names that look like markup stay text", async (page) => {
  const name = "<i id=x>&amp;";
  await typeLegend(page, `inherit = true\n[tiles]\nk = { key = "${name}" }\nK = { door = "${name}" }`);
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
  { ...PHONE, locale: "ko", colorScheme: "dark" },
);

siteTest("a sample gets its published answer, whatever was set for the last level", async (page) => {
  await page.fill("[name=breaks]", "1");
  await page.fill("#text", "1 4\n0#.1\n");
  await sees(page, "#answer", "No route");
  await page.click("#undo");
  await sees(page, "#answer", /^3 steps.*Wall breaks: 1/);

  await openExample(page, "dungeon");
  await sees(page, "#answer", "48 steps");
  await page.fill("[name=consumable]", "all");
  await page.fill("#text", readFileSync(example("puzzles/pasted.txt"), "utf8"));
  await page.click("#findings button:text-is('boj-2206')");
  await sees(page, "#answer", /^7The puzzle's answer$/);
  await page.waitForSelector("#verdict", { state: "hidden" });
  assert.equal(await page.locator("#findings .error, #repairs:not([hidden])").count(), 0);
  await page.click("[value=walk]");
  await page.focus("#board");
  const arrows = { U: "ArrowUp", D: "ArrowDown", L: "ArrowLeft", R: "ArrowRight" };
  await press(page, ...[...(await page.textContent("#facts dd"))].map((letter) => arrows[letter]));
  await sees(page, "#walk-status", "counts it as 7");
});

siteTest("a notice and an error have help that is written for the page", async (page) => {
  await page.fill("#text", "0.1\n\nk = 3");
  await sees(page, "#findings .note", /Skipped a note.*choose the puzzle/);
  await page.fill("#text", "..1");
  await sees(page, "#findings .error", "the start's brush");
});

siteTest("a misspelt kind is an error in its field", async (page) => {
  await enter(page, TRAP);
  await page.fill("[name=consumable]", "A");
  await sees(page, "#findings .error", '"a"');
  assert.equal(await page.getAttribute("[name=consumable]", "aria-invalid"), "true");
  assert.ok(await page.isHidden("#verdict"));
});

siteTest("a room graph is walked, listed trap by trap, repaired and charted", async (page) => {
  await drop(page, "rooms/keep.json");
  await sees(page, "#maze", "throne");
  await page.click("[value=walk]");
  await page.locator("#ways button:disabled", { hasText: "yard" }).waitFor();
  await page.click("#ways >> text=cellar");
  await sees(page, "#hand", /small.*hook$/);
  await page.focus("#board");
  await press(page, "1");
  await sees(page, "#walk-status", "6 steps, and you can still win");
  await page.click("text=Walk into it");
  await sees(page, "#walk-status", "Lost for good at move 1");
  await page.click("text=Apply >> nth=0");
  await sees(page, "#verdict", "Sound");
  await page.click("#modes [value=chart]");
  await sees(page, "#player .maze", "goal");
});

siteTest("every trap is listed, and can be walked into", async (page) => {
  await enter(page, ".←.0→..→.\n###1#####");
  await page.check("#all-traps");
  await page.click("text=Walk into it >> nth=1");
  await sees(page, "#walk-status", "Lost for good at step 2");
});

siteTest("the keys are dealt anew, or it is proved that they cannot be", async (page) => {
  await enter(page, "0bAaB1");
  await page.click("#shuffle");
  await hasText(page, "0aAbB1");
  await enter(page, "0Aa1");
  await page.click("#shuffle");
  await sees(page, "#toast", "No deal");
});

siteTest("the keyboard alone gets from the modes to the player", async (page) => {
  await enter(page, "a0.A.1");
  await page.focus("#modes [value=paint]");
  await press(page, "ArrowRight", "ArrowRight");
  await sees(page, "#position", "step 6 of 6");
  await press(page, "Tab", "Home");
  await sees(page, "#position", "step 0 of 6");
});

siteTest(
  "on a phone the answer stays in sight of the fields",
  async (page) => {
    await page.fill("[name=breaks]", "1");
    await page.locator("footer").scrollIntoViewIfNeeded();
    const { y } = await page.locator("#answer").boundingBox();
    assert.ok((await page.evaluate(() => scrollY)) > 300 && y >= 0 && y < 100, `it is at ${y}`);
  },
  PHONE,
);

test("the page has its own help wherever the library's names a flag", () => {
  const folder = example("../src/read");
  const sources = readdirSync(folder, { recursive: true }).filter((it) => it.endsWith(".rs") && !/test|draft/.test(it));
  const lines = sources.flatMap((it) => readFileSync(`${folder}/${it}`, "utf8").split("\n"));
  const helps = lines.filter((line) => /^[^/]*".*--[a-z]{3}/.test(line));
  assert.ok(helps.length > 10);
  assert.deepEqual(helps.filter((help) => !HELP.some(([pattern]) => pattern.test(help))), []);
  assert.deepEqual(HELP.filter(([, own]) => !KOREAN.has(own)), []);
});

siteTest(
  "in Korean no finding, repair, error, question or help is English",
  async (page) => {
    /** Names stand in quotes or as code. */
    const isKorean = async (selector) => {
      const texts = await page.locator(selector).evaluateAll((all) =>
        all.map((it) => [...it.childNodes].filter((node) => !node.matches?.("code, .picture")).map((node) => node.textContent).join("")),
      );
      assert.ok(texts.length > 0, selector);
      assert.deepEqual(texts.filter((text) => /[a-z]{2,} [a-z]{2,}/i.test(text.replace(/"[^"]*"/g, ""))), []);
    };
    const cards = "#results :is(h3, p:not(.choices), .hint), #summary :is(b, span)";
    for (const name of ["cellar", "mine", "rooms", "tiled"]) {
      await openExample(page, name);
      await sees(page, "#file-name", { rooms: "keep.json", tiled: "keep.tmx" }[name] ?? name);
      await page.waitForSelector("#repairs .card");
      await isKorean(cards);
    }
    await isKorean("#gallery :is(h2, li > button)");
    await drop(page, "editors/abbey.ldtk");
    await sees(page, "#answer", "물음");
    await isKorean(cards);
    await openExample(page, "castle");
    await sees(page, "#answer", "168");
    for (const brush of await page.locator("#brushes input").all()) {
      await brush.click();
      await isKorean("#brush-help");
    }
    await page.click("#modes [value=route]");
    await sees(page, "#position", "168");
    await isKorean("#story button, #position, #player .legend li");
    await page.fill("#text", "0?1");
    await sees(page, "#answer", "오류");
    await isKorean(cards);
  },
  { locale: "ko" },
);
