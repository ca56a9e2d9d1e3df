// A link holds the work after its `#`, which no server sees. Gzip's checksum shows any damage.

import { isWork, replace, work } from "./work.js";
import { notify } from "./words.js";

const PREFIX = "#level=";
const MOST_BYTES = 1 << 24;

export async function copyLink() {
  const packed = new Blob([JSON.stringify(work())]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  const code = base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  const link = new URL(PREFIX + code, location.href).href;
  try {
    await navigator.clipboard.writeText(link);
    notify("The link is copied. It holds the whole level.");
  } catch {
    history.replaceState(null, "", link);
    notify("Copy the link from the address bar.");
  }
}

/** @param {string} code */
async function unpack(code) {
  const binary = atob(code.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (byte) => byte.charCodeAt(0))]).stream();
  let size = 0;
  const bounded = new TransformStream({
    transform: (chunk, out) => ((size += chunk.length) > MOST_BYTES ? out.error() : out.enqueue(chunk)),
  });
  return new Response(packed.pipeThrough(new DecompressionStream("gzip")).pipeThrough(bounded)).json();
}

/** Takes the link out of the address, so that a reload does not bring it back over later work. */
export function dropLink() {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}

/** Opens the address's link, if any, as an edit that can be undone. */
export async function followLink() {
  const { hash } = location;
  if (!hash) return;
  dropLink();
  const linked = await unpack(hash.slice(PREFIX.length)).catch(() => null);
  if (isWork(linked)) await replace(linked);
  else notify("This link is damaged, perhaps cut short. Your own work is untouched.");
}
