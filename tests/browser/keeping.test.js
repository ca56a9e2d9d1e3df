// Opening, saving and keeping work in the playground.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

import { TRAP, drop, enter, example, hasText, openExample, sees, site, siteTest, typeLegend, visit } from "./site-test.js";

/** What the build of release 0219d99 put in links and in the browser's storage. */
const STORED = JSON.parse(readFileSync(new URL("stored/version-1.json", import.meta.url), "utf8"));

/** Saves the level as so many files, and gives the name and the text of each. */
async function saveLevel(page, count) {
  const downloads = [];
  const done = new Promise((resolve) => page.on("download", (it) => downloads.push(it) === count && resolve()));
  await page.click("text=Save");
  await page.click("[data-format=text]");
  await done;
  return Promise.all(downloads.map(async (it) => [it.suggestedFilename(), readFileSync(await it.path(), "utf8")]));
}

async function leave(page) {
  await openExample(page, "castle");
  await sees(page, "#answer", "168 steps");
}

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

siteTest("links and work from the first version open whole", async (page) => {
  const answers = { map: /41 steps.*Soft-lock/s, puzzle: "7The puzzle", walkers: "2 steps, and", walk: /Keys in hand: boss.*1 step, and/s };
  for (const [name, words] of Object.entries(answers)) {
    await visit(page, site.url + STORED.links[name]);
    await sees(page, "main", words);
  }
  await page.evaluate((stored) => {
    [localStorage, sessionStorage].forEach((store) => store.clear());
    Object.assign(localStorage, stored);
  }, STORED.storage);
  await visit(page);
  await sees(page, "main", answers.walk);
  const versions = JSON.parse(STORED.storage["keymaze-work"]);
  for (const { text, options } of versions.reverse()) {
    await hasText(page, text);
    assert.equal(await page.inputValue("[name=legend]"), options.legend ?? "");
    await page.keyboard.press("Control+z");
  }
});

siteTest("saved files give the same verdict, here in any order and in the command", async (page) => {
  await enter(page, TRAP);
  await page.fill("[name=consumable]", "a");
  const files = await saveLevel(page, 2);
  for (const order of [files, files.toReversed()]) {
    await leave(page);
    for (const file of order) await drop(page, file);
    await sees(page, "#summary", /6 steps.*Soft-lock/s);
  }
  const folder = mkdtempSync(join(tmpdir(), "keymaze-"));
  for (const [name, text] of files) writeFileSync(join(folder, name), text);
  const words = ["check", files[0][0], "--legend", files[1][0], "--json"];
  const { stdout } = spawnSync(process.env.KEYMAZE ?? example("../target/debug/keymaze"), words, { cwd: folder });
  rmSync(folder, { recursive: true });
  assert.equal(JSON.parse(stdout).verdict, "soft-lock");
});

siteTest("a map is saved with its tileset, and with the rules that no legend holds", async (page) => {
  await openExample(page, "tiled");
  await sees(page, "#file-name", "stone.tsx");
  await page.click("text=More rules");
  await page.fill("[name=hold]", "iron");
  await page.fill("[name=exits]", "5,1; 5,2");
  await sees(page, "#summary", /steps.*Exits: 5,1; 5,2.*Sound/s);
  const [summary, files] = [await page.textContent("#answer"), await saveLevel(page, 3)];
  for (const order of [[files], files.toReversed().map((file) => [file])]) {
    await leave(page);
    for (const some of order) await drop(page, ...some);
    await sees(page, "#answer", summary);
  }
});

siteTest("a map, its tileset and its legend open in any order, and the legend outlasts the map", async (page) => {
  const [map, tileset, legend] = ["keep.tmx", "stone.tsx", "keep.toml"].map((name) => `editors/${name}`);
  await drop(page, map);
  await sees(page, "#findings", /stone.tsx.*Drop that file/s);
  for (const order of [[map, legend, tileset], [tileset, map, legend], [legend, tileset, map], [tileset, legend, map]]) {
    await leave(page);
    for (const file of order) await drop(page, file);
    await sees(page, "#summary", /41 steps.*Soft-lock/s);
  }
  const text = readFileSync(example(map), "utf8");
  for (const name of ["keep.tmx", "other.tmx"]) {
    await drop(page, [name, `${text}\n`]);
    await sees(page, "#file-name", name);
    await sees(page, "#summary", /41 steps.*Soft-lock/s);
  }
  await page.setInputFiles("#picker", ["editors/abbey.ldtk", "editors/abbey.toml"].map(example));
  await page.selectOption("[name=level]", "join");
  await sees(page, "#answer", "51 steps");
});

siteTest("a map with no legend gets questions, and a verdict only once they are answered", async (page) => {
  await drop(page, "editors/keep.tmx", "editors/stone.tsx");
  await sees(page, "#answer", "2 questions");
  await page.click(".card:has-text('gold') >> text=No");
  await sees(page, "#answer", "1 question");
  assert.ok(await page.isHidden("#verdict"));
  await page.click(".card:has-text('iron') >> text=Yes");
  await sees(page, "#verdict", "Soft-lock");

  await leave(page);
  await enter(page, "P ¤");
  await page.click("text=Draft a legend");
  for (const [left, choice] of [[4, "No"], [3, '"floor"'], [2, '"start"']]) {
    await sees(page, "#answer", `${left} questions`);
    await page.locator(".card .choices").first().getByText(choice).click();
  }
  await sees(page, "#answer", "1 question");
  await page.fill(".card input", "exit");
  await page.keyboard.press("Enter");
  await sees(page, "#answer", "2 steps");
});

siteTest("a typed legend stays through a puzzle and a new maze, which is written in its symbols", async (page) => {
  const legend = '[tiles]\n# Mine.\nW = "wall"\no = "floor"\nP = "start"\nX = "exit"\n';
  await typeLegend(page, legend);
  await page.selectOption("[name=puzzle]", "boj-1194");
  await sees(page, "#answer", "168The puzzle");
  await page.waitForSelector("#legend-unused");
  await page.click("#new");
  await page.selectOption("[name=family]", "empty");
  await page.fill("[name=rows]", "2");
  await page.fill("[name=columns]", "3");
  await page.click("text=Make it");
  await hasText(page, "Poo\nooX\n");
  assert.equal(await page.inputValue("[name=legend]"), legend);
  await page.fill("#text", "0.1");
  await page.click("text=Read it without the legend");
  await sees(page, "#answer", "2 steps");
});

siteTest("two tabs keep their own levels, over a reload and after both are closed", async (page, context) => {
  await enter(page, "0.1");
  const other = await context.newPage();
  await visit(other);
  await enter(other, "0...1");
  for (const [tab, text] of [[page, "0.1"], [other, "0...1"]]) {
    await tab.reload();
    await hasText(tab, text);
    await tab.close();
  }
  const later = await context.newPage();
  await visit(later);
  await hasText(later, "0...1");
  await later.click("#recent");
  await later.click("#gallery li >> nth=1 >> button >> nth=0");
  await hasText(later, "0.1");
});

siteTest("a level that is pasted over stays under Recent", async (page) => {
  await enter(page, "0.1");
  await enter(page, "0..1");
  await page.click("#recent");
  await page.click("#gallery li >> nth=1 >> button >> nth=0");
  await hasText(page, "0.1");
});

siteTest("the rules of an example or a saved level do not reach the next one", async (page) => {
  await openExample(page, "mine");
  await sees(page, "#answer", /48 steps.*With a legend/);
  await page.fill("#text", '["@.a", "..."]');
  await sees(page, "#answer", /^2 stepsShortest route$/);

  await enter(page, "0aA#A1");
  await page.fill("[name=consumable]", "a");
  await page.fill("[name=breaks]", "1");
  const files = await saveLevel(page, 2);
  for (const order of [files, files.toReversed()]) {
    await leave(page);
    for (const file of order) await drop(page, file);
    await sees(page, "#answer", /No route.*Wall breaks: 1/);
    await drop(page, ["other.txt", "0aAA#1\n###..."]);
    await sees(page, "#answer", /^7 stepsShortest route$/);
  }
});

siteTest("a legend is left behind by a level of another sort, or of another game", async (page) => {
  await drop(page, "editors/stone.tsx");
  await sees(page, "#file-name", "stone.tsx");
  assert.equal(await page.inputValue("[name=legend]"), "");
  await drop(page, "editors/keep.tmx", "editors/keep.toml");
  await sees(page, "#answer", "41 steps");
  await drop(page, "editors/abbey.ldtk");
  await sees(page, "#answer", "4 questions");
  assert.equal(await page.textContent("#file-name"), "abbey.ldtk");
  await page.click("text=Yes >> nth=0");
  await sees(page, "#answer", "3 questions");
  await drop(page, "castle.txt");
  await sees(page, "#toast", "Your legend stays with the last level");
  await sees(page, "#answer", "168 steps");
  await drop(page, "pack.sok");
  await sees(page, "#answer", "1 step");
});
