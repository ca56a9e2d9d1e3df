// Runs the library. The first message is its compiled module, and each later one a request.

import init, { answer, open, picture, set_font } from "./keymaze.js";

/** @type {Promise<unknown> | undefined} */
let ready;

/** @param {string} name */
async function fetchFont(name) {
  const response = await fetch(`${name}.ttf`);
  if (!response.ok) throw new Error(`cannot load the font: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

/** @param {{verb: string, name: string, bytes: Uint8Array}} request */
async function serve(request) {
  await ready;
  if (request.verb === "open") return JSON.parse(open(request.name, request.bytes));
  // The library refuses half of a surrogate pair, which an edit can leave behind.
  const json = JSON.stringify(request, (_, it) => (typeof it === "string" ? it.toWellFormed() : it));
  const reply = () => (request.verb === "picture" ? picture(json) : JSON.parse(answer(json)));
  try {
    return reply();
  } catch (fault) {
    // The font is large, and few requests need it.
    if (typeof fault !== "string" || JSON.parse(fault).message !== "the font is not loaded") throw fault;
    set_font(await fetchFont("regular"), await fetchFont("bold"), await fetchFont("hangul"));
    return reply();
  }
}

addEventListener("message", async ({ data }) => {
  if (!ready) return void (ready = init({ module_or_path: data }));
  try {
    postMessage({ value: await serve(data) });
  } catch (fault) {
    if (typeof fault === "string") postMessage({ fault: JSON.parse(fault) });
    else postMessage({ fault: { message: String(fault) }, isBroken: true });
  }
});
