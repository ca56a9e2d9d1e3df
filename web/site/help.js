// The library's help is written for the command. Where it names a flag, the page has its own.

/** @type {[RegExp, string][]} The first that fits decides. */
export const HELP = [
  [/--legend arrows/, "Type `arrows` under Legend to read < ^ > v as one-way tiles, or paint over them."],
  [/--legend file can define it/, "Paint over it, or say what it means under Legend."],
  [/mark it with `0`/, "Paint one with the start's brush. A game's own symbols need a legend."],
  [/0 is floor and 1 is wall/, "If 0 is floor and 1 is wall, choose the puzzle or write a legend."],
  [/are portals, in pairs/, "`2` to `9` are portals, in pairs: paint the other. A grid of integers needs a legend."],
  [/try --puzzle|integers needs a --legend/, "If these numbers are a puzzle's input, choose the puzzle. Otherwise they need a legend."],
  [/three are the header/, "Three are the header of boj-14442 and of hdu-1429."],
  [/leave out --breaks/, "Empty the field Wall breaks."],
  [/give --breaks/, "The input lacks its k. Add it, or type it under Wall breaks."],
  [/leave out --start/, "Empty the fields Puzzle, Wall breaks, Start and Exits, and do not split the start."],
  [/a legend goes after/, "If this is a legend, it belongs under Legend."],
  [/pick one with --start/, "Choose one: type its row and column under Start."],
  [/--join the map/, "Check its spelling, let the legend supply it, or choose All, joined under Part."],
  [/pass --start/, "Give a piece the meaning \"start\" in the legend, or type a cell under Start."],
  [/with --join/, "Open one of its maps instead."],
  [/drafts their tables/, "Add a line for each to the legend, or draft it anew."],
  [/keymaze legend|pass it as --legend/, "The page can draft one, and ask what it cannot tell."],
  [/\.jsonl file|--join makes them/, "The page shows one maze at a time."],
];

/** @param {import("./types.js").Fault} fault */
export function helpFor({ message, help }) {
  if (message.endsWith("it was not opened with the map")) return "Drop that file on the page too.";
  return HELP.find(([pattern]) => pattern.test(help ?? ""))?.[1] ?? help;
}
