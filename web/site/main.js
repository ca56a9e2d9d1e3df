// Wires up the bar at the top, and opens the first level.

import { refresh } from "./analysis.js";
import { boardElement } from "./board.js";
import { one, onClick } from "./dom.js";
import { openFiles, save } from "./files.js";
import { openExample, showExamples, showRecent } from "./gallery.js";
import { offerFamilies, shuffle } from "./generator.js";
import { ask } from "./library.js";
import { copyLink, dropLink, followLink } from "./link.js";
import { isInPlayer, mode, setMode } from "./stage.js";
import { recall, remember } from "./storage.js";
import { BLANK, onChange, redo, undo, work } from "./work.js";
import { complain, speak } from "./words.js";

const root = document.documentElement;
const picker = one("#picker", HTMLInputElement);

onClick("#language", async () => {
  await speak(root.lang === "ko" ? "en" : "ko");
  remember("language", root.lang);
  refresh(true);
});

root.style.colorScheme = recall("theme") ?? "";
onClick("#theme", () => {
  const chosen = root.style.colorScheme;
  const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  remember("theme", (root.style.colorScheme = isDark ? "light" : "dark"));
});

const formats = one("#formats");
formats.addEventListener("beforetoggle", () => {
  const { left, bottom } = one("[popovertarget=formats]").getBoundingClientRect();
  formats.style.cssText = `--left: ${left}px; top: ${bottom + 6}px`;
});
for (const button of formats.querySelectorAll("button")) {
  button.addEventListener("click", () => {
    formats.hidePopover();
    save(button.dataset.format ?? "", mode()).catch(complain);
  });
}

onClick("#examples", showExamples);
onClick("#recent", showRecent);
onClick("#open", () => picker.click());
picker.addEventListener("change", () => {
  openFiles([...(picker.files ?? [])]);
  picker.value = "";
});
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  addEventListener(type, (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    document.body.classList.toggle("dropping", type === "dragover");
    if (type === "drop") openFiles([...event.dataTransfer.files]);
  });
}

one("#all-traps").addEventListener("change", () => refresh(true));
onClick("#shuffle", () => shuffle().catch(complain));

onClick("#link", copyLink);
addEventListener("hashchange", followLink);

onClick("#undo", undo);
onClick("#redo", redo);
addEventListener("keydown", (event) => {
  // A Korean layout reports its own letter for the key.
  const letter = (/^[a-z]$/i.test(event.key) ? event.key : event.code.replace("Key", "")).toUpperCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || document.querySelector("dialog[open]")) return;
  if (letter !== "Z" && letter !== "Y") return;
  event.preventDefault();
  (letter === "Y" || event.shiftKey ? redo : undo)();
});

for (const radio of one("#modes").querySelectorAll("input")) {
  radio.addEventListener("change", () => {
    setMode(radio.value, work());
    refresh();
  });
  // After a click the arrow keys should act on the maze, and not choose another mode.
  radio.addEventListener("click", ({ detail }) => {
    const view = () => (isInPlayer() ? one("#player") : boardElement);
    if (detail > 0) setTimeout(() => view().focus({ preventScroll: true }));
  });
}

async function start() {
  await speak(recall("language") ?? (navigator.language.startsWith("ko") ? "ko" : "en"));
  const { puzzles, families } = await ask("choices", {});
  const puzzleOptions = puzzles.map(([name, title]) => new Option(`${name} · ${title}`, name));
  one("[name=puzzle]").append(...puzzleOptions);
  offerFamilies(families);
  await followLink();
  if (work() === BLANK) await openExample("castle");
  onChange(() => {
    dropLink();
    return refresh();
  });
  await refresh();
  document.body.inert = false;
}

await start().catch((fault) => (one("#answer").textContent = fault.message));
