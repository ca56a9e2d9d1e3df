// What the tests of the playground share. It is the one that web/build made, in a real browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";

import { launch } from "./chromium.js";
import { serveSite } from "./site.js";

export const [browser, site] = await Promise.all([launch(), serveSite()]);
after(async () => {
  await browser.close();
  site.close();
});

export const example = (path) => fileURLToPath(new URL(`../../examples/${path}`, import.meta.url));
export const TRAP = "..A.0.A.1\n####a####";

/** Waits until an element has these words, and on failure says what it has. */
export async function sees(page, selector, words) {
  const waited = page.locator(selector, { hasText: words }).first().waitFor();
  await waited.catch(async () => assert.fail(`${await page.textContent(selector)} is not ${words}`));
}

export async function hasText(page, text) {
  const isThere = (text) => document.querySelector("#text").value === text;
  await page.waitForFunction(isThere, text).catch(() => {});
  assert.equal(await page.inputValue("#text"), text);
}

export async function visit(page, url = site.url) {
  await page.goto(url);
  await page.waitForSelector("body:not([inert])");
}

/** Enters a maze, and waits until the board is as wide as its first row. */
export async function enter(page, text) {
  await page.fill("#text", text);
  await page.waitForSelector(`#stage[style*="--columns: ${text.split("\n")[0].length};"]`);
}

export async function centreOf(page, [row, column], columns) {
  const { x, y, width } = await page.locator("#cells").boundingBox();
  return [x + ((column + 0.5) * width) / columns, y + ((row + 0.5) * width) / columns];
}

export async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/** The page must also raise no error, and ask no other host for anything. */
export function siteTest(name, body, options = {}) {
  test(name, async (t) => {
    const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, ...options });
    t.after(() => context.close());
    context.setDefaultTimeout(Number(process.env.T ?? 120_000));
    const [page, faults] = [await context.newPage(), []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => faults.push(message.text()));
    context.on("request", (it) => it.url().startsWith(site.url) || faults.push(it.url()));
    await visit(page);
    await body(page, context);
    assert.deepEqual(faults, []);
  });
}

export async function openExample(page, name) {
  await page.click("#examples");
  await page.click(`[data-example=${name}] button`);
}

/** Each is an example's path, or a name and a text. */
export async function drop(page, ...files) {
  const named = files.map((it) => (Array.isArray(it) ? it : [it.replace(/.*\//, ""), readFileSync(example(it), "utf8")]));
  await page.evaluate((named) => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of named) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, named);
}

export async function typeLegend(page, legend) {
  await page.click("summary >> text=Legend");
  await page.fill("[name=legend]", legend);
}
