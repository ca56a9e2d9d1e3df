// Opens the pages that `keymaze show` writes in a real browser, and reads them. KEYMAZE names the command to test.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

import { launch } from "./chromium.js";

/** @typedef {import("playwright-core").Page} Page */

export const root = fileURLToPath(new URL("../..", import.meta.url));
export const keymaze = resolve(root, process.env.KEYMAZE ?? "target/debug/keymaze");
export const castle = join(root, "examples/castle.txt");
export const folder = mkdtempSync(join(tmpdir(), "keymaze-"));

const browser = await launch();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

/** @type {(name: string, content: string) => string} */
export function file(name, content) {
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
export function pageTest(name, command, body, options = {}) {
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

export const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** @type {(...options: string[]) => string} */
export const generated = (...options) =>
  execFileSync(keymaze, ["gen", "--seed", "3", ...options], { encoding: "utf8" });

/**
 * Whether the middle of an element is on the screen, with nothing that clips or covers it.
 * @type {(locator: import("playwright-core").Locator) => Promise<boolean>}
 */
export const isInSight = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    const hit = document.elementFromPoint(x + width / 2, y + height / 2);
    return Boolean((element.closest(".viewport, figure") ?? element).contains(hit));
  });

/** @type {(page: Page, selector: string) => Promise<number>} */
export const widthOf = async (page, selector) =>
  (await page.locator(selector).first().boundingBox())?.width ?? 0;

/** @type {(page: Page) => Promise<number>} */
export const step = async (page) => Number(await page.inputValue("#scrubber"));

/** @type {(page: Page, to: number) => Promise<void>} */
export const scrub = (page, to) => page.fill("#scrubber", String(to));

/**
 * The `[row, column]` at which a walker is drawn.
 * @type {(page: Page, walker?: number) => Promise<number[]>}
 */
export const cellOf = (page, walker = 0) =>
  page.locator("#walkers > use").nth(walker).evaluate((use) => {
    const { x, y, width, height } = use.getBoundingClientRect();
    const toCells = use.closest("svg")?.getScreenCTM()?.inverse();
    const middle = new DOMPoint(x + width / 2, y + height / 2).matrixTransform(toCells);
    return [Math.floor(middle.y), Math.floor(middle.x)];
  });

const cells = generated("--size", "81x81", "--keys", "26", "--family", "vault").replace(/[A-Zm-z]/g, ".");
/** Four walkers and a dozen keys. */
export const vault = file("vault.txt", cells.replace(/\.\.\.(.{79}).@.(.{79})\.\.\./s, "@#@$1###$2@#@"));
export const keep = join(root, "examples/rooms/keep.json");

/** @type {(page: Page) => Promise<boolean>} */
export const isPlaying = async (page) => (await page.getAttribute("#play", "aria-label")) === "Pause";
