// The playground's figures, after web/build. KEYMAZE names the native command to compare with.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

import { check, solve } from "../../web/dist/npm/index.js";
import { launch } from "./chromium.js";
import { serveSite } from "./site.js";

const command = process.env.KEYMAZE ?? fileURLToPath(new URL("../../target/release/keymaze", import.meta.url));
const native = (words, input) =>
  execFileSync(command, words.split(" "), { input, encoding: "utf8", maxBuffer: 1 << 30 });
const FAMILIES = ["dungeon", "hall", "maze", "braid", "rooms", "confetti"];

/** The rows of so many mazes of each family. */
function mazes(size, keys, count, families = FAMILIES) {
  const generate = (family, seed) =>
    native(`gen --family ${family} --size ${size}x${size} --keys ${keys} --seed ${seed}`);
  const rowsOf = (text) => text.trim().split("\n").filter((line) => !line.includes(" "));
  return families.flatMap((it) => Array.from({ length: count }, (_, seed) => rowsOf(generate(it, seed))));
}

function bestOfThree(job) {
  const once = (begun) => (job(), performance.now() - begun);
  return Math.min(...[1, 2, 3].map(() => once(performance.now())));
}

function compare(name, verb, list, repeats) {
  const lines = Array(repeats).fill(list.map((rows) => JSON.stringify(rows))).flat();
  const file = join(folder, "mazes.jsonl");
  writeFileSync(file, lines.join("\n"));
  let [theirs, ours] = [[], []];
  const words = verb === solve ? `solve ${file} --json --route` : `check ${file} --json`;
  const nativeTime = bestOfThree(() => (theirs = native(`${words} --threads 1`).trim().split("\n")));
  const time = bestOfThree(() => (ours = lines.map((line) => verb(line))));
  assert.deepEqual(ours.map((it) => it.steps), lines.map((_, at) => JSON.parse(theirs[at]).steps));
  const each = (total) => `${(total / lines.length).toFixed(3)} ms`;
  console.log(`${name}: ${each(time)}, native ${each(nativeTime)}, ${(time / nativeTime).toFixed(1)}×`);
}

/** In the page: from an edit of the text until the frame after its results and its board. */
async function timeEdit(text) {
  const [field, maze] = ["#text", "#maze"].map((selector) => document.querySelector(selector));
  const [begun, before] = [performance.now(), maze.firstChild];
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  while (maze.firstChild === before || document.querySelector("#summary .pending")) {
    await new Promise(requestAnimationFrame);
  }
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - begun;
}

async function measurePage() {
  const [browser, site] = await Promise.all([launch(), serveSite()]);
  const [page, loaded] = [await browser.newPage(), new Set()];
  page.context().on("request", (request) => loaded.add(request.url()));
  await page.goto(site.url);
  await page.waitForSelector("body:not([inert])");
  const sizes = [...loaded].map(async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length);
  console.log(`first load: ${(await Promise.all(sizes)).reduce((sum, size) => sum + size)} bytes`);
  // With its keys spent, confetti is a long search even for the native build.
  const quick = FAMILIES.filter((family) => family !== "confetti");
  for (const [consumable, families] of [["", FAMILIES], ["all", quick]]) {
    await page.fill("[name=consumable]", consumable);
    const times = [];
    for (const rows of mazes(50, 6, 8, families)) times.push(await page.evaluate(timeEdit, rows.join("\n")));
    times.sort((one, other) => one - other);
    const [median, high, worst] = [0.5, 0.9, 0.999].map((at) => Math.round(times[Math.floor(at * times.length)]));
    console.log(`edit, consumable "${consumable}": median ${median} ms, 90% ${high} ms, worst ${worst} ms`);
  }
  await page.fill("[name=consumable]", "");
  await page.evaluate(() => {
    window.longest = 0;
    const note = (tasks) => (window.longest = Math.max(window.longest, ...tasks.getEntries().map((it) => it.duration)));
    new PerformanceObserver(note).observe({ type: "longtask" });
  });
  for (const rows of mazes(250, 6, 2)) await page.evaluate(timeEdit, rows.join("\n"));
  console.log(`edit at 250×250: the longest task over 50 ms took ${await page.evaluate(() => window.longest)} ms`);
  await browser.close();
  site.close();
}

await measurePage();
const folder = mkdtempSync(join(tmpdir(), "keymaze-"));
compare("solve, 50×50, 6 keys", solve, mazes(50, 6, 10), 50);
compare("solve, 1000×1000, 6 keys", solve, mazes(1000, 6, 1), 2);
compare("solve, vault of 81×81, 26 keys", solve, mazes(81, 26, 20, ["vault"]), 20);
compare("check, 50×50, 6 keys", check, mazes(50, 6, 10), 5);
rmSync(folder, { recursive: true });
