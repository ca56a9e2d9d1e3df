// The page's controls by keyboard, alone and inside another page.

/** @import { Page } from "playwright-core" */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { castle, folder, isInSight, isPlaying, keep, pageTest, phone, root, scrub, step, vault } from "./pages.js";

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

pageTest("Space plays after a click on any control", [castle], async (page) => {
  for (const control of ["#restart", "#forward", "#zoom-in", "#story button", "#scrubber", "#search-tab"]) {
    await page.locator(control).first().click();
    await page.keyboard.press("Space");
    assert.ok(await isPlaying(page), control);
    await page.keyboard.press("Space");
  }
});

/**
 * Presses Tab so many times, and names each stop.
 * @param {Page} page
 * @param {number} presses
 */
async function tabStops(page, presses) {
  const stops = [];
  while (stops.length < presses) {
    await page.keyboard.press("Tab");
    const stop = page.locator(":focus").last();
    stops.push(await stop.evaluate((it) => it.id || it.className || it.closest("[id]")?.id));
  }
  return stops;
}
const controls = ["play", "scrubber", "speed", "zoom-out", "zoom-in"];

pageTest("Tab stops once in the stages, however many there are", [vault], async (page) => {
  assert.ok((await page.locator("#story button").count()) > 10);
  assert.deepEqual(await tabStops(page, 8), ["route-tab", "viewport", "story", ...controls]);
});

pageTest("a room graph has as few stops", [keep], async (page) => {
  assert.deepEqual(await tabStops(page, 3), ["viewport", "story", "play"]);
});

pageTest("Space plays from every stop, and once if it is held; on a zoom button it zooms", [castle], async (page) => {
  for (let stops = 0; stops < 6; stops++) {
    const [stop] = await tabStops(page, 1);
    await page.keyboard.down("Space");
    await page.keyboard.down("Space");
    await page.keyboard.up("Space");
    assert.ok(await isPlaying(page), stop);
    await page.keyboard.press("Space");
    assert.ok(!(await isPlaying(page)), stop);
  }
  await page.press("#zoom-in", "Space");
  assert.deepEqual([await isPlaying(page), await page.locator(".zoomed").count()], [false, 1]);
});

pageTest("on a phone the arrows go through the stages, and keep each in sight", [vault], async (page) => {
  await page.keyboard.press("Home");
  await tabStops(page, 3);
  for (const stage of (await page.locator("#story button").all()).slice(1)) {
    await page.keyboard.press("ArrowDown");
    assert.equal(String(await step(page)), await stage.getAttribute("data-end"));
    assert.ok(await isInSight(stage));
  }
  await page.tap("#restart");
  assert.ok(await isInSight(page.locator(".viewport")));
}, phone);

pageTest("the scrubber agrees with the step after the browser goes back", [castle], async (page) => {
  await scrub(page, 17);
  await page.goto("about:blank");
  await page.goBack();
  assert.equal(await page.textContent("#position"), `step ${await step(page)} of 168`);
});

pageTest("another page can mount the player, in its own words and theme", [castle], async (page) => {
  const html = readFileSync(join(folder, "page.html"), "utf8");
  await page.goto("about:blank");
  page.removeAllListeners("request");
  const body = `<input><div id="host" tabindex="-1" style="width: 500px; height: 500px"></div>`;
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
  assert.deepEqual(await tabStops(page, 3), ["search-tab", "play", "scrubber"]);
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
