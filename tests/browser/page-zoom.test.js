// Zooming and panning the page, by keyboard and by touch.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";

import { castle, file, generated, isInSight, isPlaying, keep, pageTest, phone, step, vault, widthOf } from "./pages.js";

/** @type {(page: Page, selector: string, which?: number) => Promise<number[]>} */
const scrollOf = (page, selector, which = 0) =>
  page.locator(selector).nth(which).evaluate((box) => [box.scrollLeft, box.scrollTop].map(Math.round));

/**
 * Drags a finger from the middle of the maze, and rests it so that nothing scrolls on.
 * @param {Page} page
 * @param {number[]} by In pixels, across and down.
 */
async function swipe(page, [across, down]) {
  const box = await page.locator(".viewport:visible").boundingBox();
  assert.ok(box);
  const session = await page.context().newCDPSession(page);
  for (const part of [0, 0.25, 0.5, 0.75, 1, 1.01, 1.02]) {
    const finger = { x: box.x + box.width / 2 + across * part, y: box.y + box.height / 2 + down * part };
    await session.send("Input.dispatchTouchEvent", { type: part ? "touchMove" : "touchStart", touchPoints: [finger] });
    await page.waitForTimeout(60);
  }
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
}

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
    assert.ok((await page.locator(".viewport").evaluate((box) => box.scrollLeft)) > 360);
    await page.tap("#restart");
    assert.equal(await step(page), 0);
  },
  phone,
);

for (const [shape, maze] of [["tall", `0..\n${".#.\n".repeat(48)}..1`], ["wide", `0${".".repeat(48)}1\n`.repeat(3).replace(/(?<=\n)0/g, ".")]]) {
  pageTest(`a ${shape} maze zooms without losing its short side`, [file(`${shape}.txt`, maze)], async (page) => {
    const before = await widthOf(page, ".viewport .maze");
    await page.keyboard.type("++++++++");
    assert.ok((await widthOf(page, ".viewport .maze")) > 3 * before);
    const overflows = await page
      .locator(".viewport")
      .evaluate((box) => [box.scrollHeight > box.clientHeight + 1, box.scrollWidth > box.clientWidth + 1]);
    assert.deepEqual(overflows, [shape === "tall", shape === "wide"]);
    assert.ok(await isInSight(page.locator("#walkers > use")));
  });
}

pageTest("a vault's walkers are legible, and the arrows pan it when it is zoomed", [vault], async (page) => {
  assert.equal(await page.locator("#walkers > use").count(), 4);
  assert.ok((await widthOf(page, "#walkers > use")) > 24);
  await page.keyboard.type("+++");
  await page.keyboard.press("Home");
  const [before] = await scrollOf(page, ".viewport");
  await page.press(".viewport", "ArrowRight");
  await page.waitForFunction((left) => (document.querySelector(".viewport")?.scrollLeft ?? 0) > left + 1, before);
  assert.equal(await step(page), 0);
});

for (const [name, level] of Object.entries({ vault, "room graph": keep })) {
  pageTest(`on a phone a swipe over a ${name} scrolls the page`, [level], async (page) => {
    assert.equal(await page.locator(".zoomed").count(), 0);
    await swipe(page, [0, -120]);
    assert.ok((await scrollOf(page, "#sheet"))[1] > 50);
  }, phone);
}

pageTest("a swipe pans a zoomed vault while it plays, until a control is used", [vault], async (page) => {
  for (const control of ["#zoom-in", "#zoom-in", "#zoom-in", "#zoom-in", "#restart"]) await page.tap(control);
  const walker = page.locator("#walkers > use").first();
  await page.selectOption("#speed", "0.25");
  await page.tap("#play");
  for (let swipes = 0; swipes < 3; swipes++) await swipe(page, [-150, 0]);
  assert.deepEqual([await isPlaying(page), await isInSight(walker)], [true, false]);
  await page.tap("#restart");
  assert.ok(await isInSight(walker));
}, phone);

const keyless = file("keyless.txt", generated("--size", "41x41", "--keys", "2").replace("b", "."));
for (const [name, level] of Object.entries({ grid: keyless, "room graph": keep })) {
  pageTest(`both pictures of a ${name}'s repair zoom in on it, and pan as one`, [level, "--fix"], async (page) => {
    const before = await widthOf(page, "#repair .maze");
    await page.click("#zoom-in");
    await page.keyboard.type("++");
    assert.ok((await widthOf(page, "#repair .maze")) > 2 * before);
    await page.waitForFunction(() => document.querySelectorAll("#repair .viewport")[1].scrollTop > 0);
    const marks = await page.locator("#repair .subject").all();
    assert.deepEqual(await Promise.all(marks.map(isInSight)), [true, true]);

    await page.locator("#repair .viewport").last().evaluate((box) => box.scrollTo(0, 0));
    await page.waitForFunction(() => (document.querySelector("#repair .viewport")?.scrollTop ?? 0) < 40);
    await page.click("#route-tab");
    assert.equal(await page.locator("#route .zoomed").count(), 0);
  }, { viewport: { width: 1280, height: 800 } });
}
