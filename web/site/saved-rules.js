// The rules in the page's fields, as they are saved: in the legend where it can hold them, so that
// the command reads them too, and otherwise as the command's options in comments above it.

/** @import { Work } from "./types.js" */

import { ask, inputOf } from "./library.js";

const HEADING = "# The playground reads these rules. Give them to the command as options.\n";
const IN_LEGENDS = ["consumable", "goal", "win"];
const BUILT_IN = ["arrows", "sokoban"];

/** @type {(level: Work) => Promise<string>} It is empty if there is nothing to save. */
export async function joinRules(level) {
  const { legend: typed = "", ...rules } = Object.fromEntries(Object.entries(level.options).filter(([, it]) => it.trim()));
  const hasSettings = IN_LEGENDS.some((name) => rules[name]);
  const joined = hasSettings && (await ask("legend_with_rules", { input: inputOf(level) }));
  if (joined) IN_LEGENDS.forEach((name) => delete rules[name]);
  let legend = joined || typed;
  if (BUILT_IN.includes(legend)) [rules.legend, legend] = [legend, ""];
  const flags = Object.entries(rules).flatMap(([name, value]) => {
    if (name === "exits") return value.split(";").map((exit) => `exit ${exit.trim()}`);
    return name === "split_start" ? "split-start" : `${name} ${value}`;
  });
  if (level.level !== "0") flags.push(level.level === "join" ? "join" : `level ${level.level}`);
  const comments = flags.map((flag) => `# --${flag.replace(/\s+/g, " ")}\n`).join("");
  return (comments && `${HEADING}${comments}\n`) + legend;
}

/** @type {(text: string) => Partial<Work>} */
export function splitRules(text) {
  if (!text.startsWith(HEADING)) return { options: { legend: text } };
  const [comments] = text.slice(HEADING.length).match(/^(# --.*\n?)*\n?/) ?? [""];
  /** @type {Record<string, string>} */
  const options = { legend: text.slice(HEADING.length + comments.length) };
  let level = "0";
  for (const [, flag, value] of comments.matchAll(/^# --(\S+) ?(.*)/gm)) {
    if (flag === "level" || flag === "join") level = value || flag;
    else if (flag === "exit") options.exits = options.exits ? `${options.exits}; ${value}` : value;
    else options[flag.replace("-", "_")] = value || "on";
  }
  return { level, options };
}
