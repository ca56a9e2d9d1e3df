// Painting in the playground.

import assert from "node:assert/strict";

import { centreOf, enter, hasText, openExample, press, sees, siteTest, typeLegend } from "./site-test.js";

/** Chooses the first brush whose name begins so, and points at some cells. */
async function paint(page, brush, ...cells) {
  await page.click(`#brushes [aria-label^="${brush}"] >> nth=0`);
  for (const cell of cells) {
    const columns = await page.locator("#stage").evaluate((it) => it.style.getPropertyValue("--columns"));
    await page.mouse.click(...(await centreOf(page, cell, columns)));
  }
  await page.waitForFunction(() => !document.querySelector("#wet-paint .tile"));
}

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

siteTest("every brush paints with no legend typed, and has help and an example", async (page) => {
  await enter(page, "0....\n....1");
  const words = new Set();
  for (const brush of await page.locator("#brushes input").evaluateAll((all) => all.map((it) => it.ariaLabel))) {
    if (/^(Floor|Wire)/.test(brush)) continue;
    await paint(page, brush, [1, 1]);
    assert.notEqual((await page.inputValue("#text"))[7], ".", brush);
    assert.doesNotMatch(await page.textContent("#answer"), /unknown tile/i, brush);
    assert.equal(await page.getAttribute("[name=legend]", "aria-invalid"), "false", brush);
    assert.match(await page.textContent("#brush-help"), /: .{15,} Example$/);
    words.add(brush.split(" ")[0]);
    await page.click("#undo");
    await hasText(page, "0....\n....1");
    await page.waitForSelector(`#brushes [aria-label="${brush}"]`);
  }
  for (const word of ["Lever", "Gate", "Plate", "Crate", "Pit", "Ice", "Conveyor", "Teleport"]) assert.ok(words.has(word), word);
  await page.click('#brushes [aria-label="Ice"]');
  await page.click("#brush-help button");
  await sees(page, "#file-name", "ice.txt");
});

siteTest("a lever is wired to a gate by pointing", async (page) => {
  await enter(page, "..0...1\n##.####");
  await paint(page, "Gate", [0, 4]);
  await sees(page, "#verdict", "Unsolvable");
  await paint(page, "Lever", [0, 0], [1, 2]);
  await sees(page, "#answer", "6 steps");
  await paint(page, "Wire", [0, 0], [0, 4]);
  await sees(page, "#answer", "8 steps");
  await paint(page, "Wire", [0, 4], [0, 0]);
  await sees(page, "#answer", "4 steps");
  await paint(page, "Wire", [1, 2], [0, 4]);
  await sees(page, "#answer", "6 steps");
  await paint(page, "Wire", [0, 1], [0, 4]);
  await sees(page, "#toast", "A wire joins");
});

siteTest("brushes mend a level that has an error", async (page) => {
  await enter(page, "..?.\n...1");
  await sees(page, "#answer", "Error");
  await paint(page, "Wall", [0, 2]);
  await paint(page, "Start", [0, 0]);
  await hasText(page, "0.#.\n...1");
  await enter(page, "0...1\n..");
  await paint(page, "Floor", [1, 4]);
  await hasText(page, "0...1\n..##.");
  await page.fill("[name=breaks]", "many");
  await paint(page, "Wall", [1, 0]);
  await hasText(page, "0...1\n#.##.");
});

siteTest("a game's own legend is painted in its usual symbols, and keeps its comments as it grows", async (page) => {
  await openExample(page, "dungeon");
  await sees(page, "#answer", "48 steps");
  await paint(page, "Floor", [1, 6]);
  await paint(page, "Crate", [1, 1]);
  assert.equal((await page.inputValue("#text")).split("\n")[1], "#$ k     G  # K #");
  assert.match(await page.inputValue("[name=legend]"), /# a monster.*"\$" = "crate"\n\n\[keys.small\]/s);
});

siteTest("a vault keeps its goal when a brush gives it a legend", async (page) => {
  await enter(page, "@..a");
  await paint(page, "Ice", [0, 1]);
  await sees(page, "#answer", "2 steps");
});

siteTest("paint shows crates where they start, and a stroke after a walk stays a stroke", async (page) => {
  await typeLegend(page, 'inherit = true\n[tiles]\nc = "crate"');
  await enter(page, "0c.1\n...#");
  await page.waitForSelector("#loss-hint:not([hidden])");
  const crate = await page.getAttribute('#brushes [aria-label^="Crate"] + .tile use', "href");
  assert.equal(await page.getAttribute(`#maze [href="${crate}"]`, "transform"), "translate(1.5 .5)");
  await page.click("[value=walk]");
  await page.click("#pad [value=D]");
  await sees(page, "#walk-status", "1 step");
  await page.click("[value=paint]");
  await paint(page, "Wall", [1, 3]);
  await paint(page, "Floor", [0, 1]);
  await hasText(page, "0..1\n...#");
  assert.equal(await page.getAttribute("#stage", "data-mode"), "paint");
});

siteTest("a side view is made, painted and walked", async (page) => {
  await page.click("#new");
  await page.selectOption("[name=family]", "empty side view");
  await page.fill("[name=rows]", "5");
  await page.fill("[name=columns]", "4");
  await page.click("text=Make it");
  await sees(page, "#answer", "3 steps");
  await paint(page, "Wall", [1, 2], [2, 2], [3, 2]);
  await sees(page, "#verdict", "Unsolvable");
  await paint(page, "Ladder", [2, 1], [3, 1]);
  await sees(page, "#verdict", "Sound");
  await page.click("[value=walk]");
  await page.focus("#board");
  await press(page, ...["Right", "Up", "Up", "Up", "Right", "Right", "Down", "Down", "Down"].map((way) => `Arrow${way}`));
  await sees(page, "#walk-status", "Won in 9 steps");
});

siteTest("a large maze has few elements, and gets its icons when it is zoomed", async (page) => {
  const row = (_, at) => (at === 0 ? "0" + ".".repeat(248) + "1" : ".a#A.".repeat(50));
  await enter(page, Array.from({ length: 250 }, row).join("\n"));
  await sees(page, "#answer", "249 steps");
  assert.ok((await page.locator("#maze *").count()) < 200);
  await page.fill("#zoom", "1");
  await page.locator("#maze use").nth(40).waitFor({ state: "attached" });
  assert.ok((await page.locator("#maze *").count()) < 1000);
});
