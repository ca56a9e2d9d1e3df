// The page's view of the search.

import assert from "node:assert/strict";

import { file, generated, isInSight, pageTest, phone, scrub, step, widthOf } from "./pages.js";

pageTest("the search spreads into a panel for each key set", [file("a.txt", "a.0A1")], async (page) => {
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  assert.ok((await widthOf(page, "#search figure")) > 500);
  const counts = () => page.locator("#search small").allTextContents();
  const pixels = () =>
    page.locator("#search figure").last().locator("canvas").first().evaluate((c) => c instanceof HTMLCanvasElement && c.toDataURL());
  assert.deepEqual(await counts(), ["1 state", "0 states"]);
  const blank = await pixels();
  await scrub(page, 2);
  assert.deepEqual(await counts(), ["2 states", "1 state"]);
  assert.notEqual(await pixels(), blank);
  await page.keyboard.press("End");
  assert.equal(await page.textContent("#tally"), "7 states in 2 layers");
  assert.equal(await step(page), 6);

  const inkOnExit = await page.locator(".last .stack > :last-child").evaluate((canvas) => {
    if (!(canvas instanceof HTMLCanvasElement)) return false;
    const pixels = canvas.getContext("2d")?.getImageData(canvas.width * 0.85, 0, 999, 999);
    return pixels?.data.some(Boolean);
  });
  assert.ok(inkOnExit, "the depth is drawn over the exit's sign");
});

pageTest("a level with no route has only the search to play", [file("b.txt", "0.A1")], async (page) => {
  assert.equal(await page.textContent("h1"), "No route: the level cannot be won");
  assert.ok(await page.isHidden("#play"));
  await page.click("#search-tab");
  assert.ok(await page.isVisible("#play"));
});

const large = file("large.txt", generated("--size", "50x50", "--keys", "6", "--family", "braid"));
pageTest("a large search has dark walls, and keeps the route's layer in sight", [large], async (page) => {
  await page.click("#search-tab");
  const frame = page.locator("#search .maze > path").first();
  assert.equal(await frame.evaluate((it) => getComputedStyle(it).stroke), "rgb(57, 66, 87)");
  await scrub(page, 150);
  assert.ok(await isInSight(page.locator(".followed")));
  assert.ok(await page.getByText("won here").isHidden());
  await page.keyboard.press("End");
  assert.ok(await isInSight(page.getByText("won here")));
  assert.ok(await isInSight(page.locator("g.ending")));

  await page.click("#route-tab");
  await page.click("#search-tab");
  assert.ok(await isInSight(page.getByText("won here")), "it opens again where it was");
  assert.ok(await isInSight(page.locator("g.ending")));
});

const trap = [file("trap.txt", "1A0a....A."), "--consumable", "a", "--soft-lock"];
pageTest("the search goes on past a win to a trap, and marks it", trap, async (page) => {
  await page.click("#search-tab");
  await page.keyboard.press("End");
  assert.equal(await step(page), 6);
  assert.match(await page.innerText(".followed"), /1 key spent\s+trapped here/);
  assert.ok(await isInSight(page.locator("g.ending")));
});

const tall = file("tall.txt", generated("--size", "99x15", "--keys", "3", "--family", "braid"));
for (const [screen, options] of Object.entries({ desk: {}, phone })) {
  const name = `on a ${screen}, a panel taller than the screen shows its caption and the route's cell`;
  pageTest(name, [tall], async (page) => {
    await page.click("#search-tab");
    for (const to of [10, 50, 90]) {
      await scrub(page, to);
      assert.ok(await isInSight(page.locator(".followed .subject")), String(to));
    }
    await page.keyboard.press("End");
    assert.ok(await isInSight(page.getByText("won here")));
    assert.ok(await isInSight(page.locator("g.ending")));
    assert.ok((await widthOf(page, "g.ending")) < (await widthOf(page, ".last")) / 5, "its signs suit its cells");
  }, options);
}
