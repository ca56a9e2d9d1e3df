/** A maze's text or JSON, the bytes of its file, or its rows. */
export type Maze = string | Uint8Array | readonly (string | readonly (string | number)[])[];

/** What a room or a passage has, as in a legend: `"start"`, `{ key: "hook" }` or a list. */
export type Things = string | { readonly [field: string]: unknown } | readonly Things[];

/** A level of rooms and passages. */
export interface Graph {
  rooms: Record<string, Things>;
  passages: readonly {
    from: string | number;
    to: string | number;
    is?: Things;
    steps?: number;
    one_way?: boolean;
    trick?: boolean;
  }[];
  keys?: Record<string, { consumable?: boolean; fixed?: boolean }>;
  switches?: Record<string, { on?: boolean }>;
  conditions?: Record<string, string>;
  goal?: Options["goal"];
  win?: string;
}

/** In a room graph, in place of moves and cells: rooms by name, and passages by index. */
export interface Places {
  rooms: string[];
  passages: number[];
}

type OrNull<T> = { [Field in keyof T]: T[Field] | null };
/** A real win, where the shortest is past a limit. */
type Best = { best_steps?: number | null; best_rooms?: string[] | null; best_passages?: number[] | null };

export interface GraphSolution extends Omit<Solution, "moves" | "unknown">, OrNull<Places> {
  unknown?: { limit: Limit; proved_winnable: boolean; lower_bound: number } & Best;
}

export interface GraphReport extends Omit<Report, "moves" | "soft_lock" | "best_moves" | "best_soft_lock" | "traps" | "findings">, OrNull<Places>, Best {
  soft_lock: ({ steps: number } & Places) | null;
  best_soft_lock?: { steps: number } & Places;
  traps?: ({ steps: number } & Places)[] | null;
  findings: (Omit<Finding, "cells"> & Places)[];
}

export interface GraphRepairs extends Omit<Repairs, "fixes"> {
  fixes: (Omit<Fix, "edits"> & { edits: (Omit<Edit, "cells"> & Places)[] })[];
}

/** Counted from 0. */
export type Position = [row: number, column: number];

/** `"internal-error"`: keymaze found a fault in its own result, and gives none. */
export type Limit = "time" | "memory" | "effort" | "internal-error";

export type Verdict = "ok" | "unsolvable" | "soft-lock" | "unknown";

/** Named after the command's flags. */
export interface Options {
  goal?: "exit" | "keys" | "keys-and-exit" | "none";
  /** A condition that must hold as well, such as `"all coin"`. */
  win?: string;
  /** The only start, in place of the maze's own. */
  start?: Position;
  /** In place of the maze's own. */
  exits?: readonly Position[];
  /** How many steps may land on a wall. */
  breaks?: number | "fewest";
  /** Kinds of key that are spent on their doors: `["a", "b"]`, `"a,b"` or `"all"`. */
  consumable?: string | readonly string[];
  /** The keys held at the start, likewise. */
  hold?: string | readonly string[];
  split_start?: boolean;
  /** A legend's TOML, `"arrows"` or `"sokoban"`. */
  legend?: string;
  /** A published puzzle, such as `"boj-2206"`. The input holds one case. */
  puzzle?: string;
  /** Those of a room graph or a side view; `"possible"` by default. */
  tricks?: "possible" | "expected" | "none";
  /** In seconds; none by default. */
  timeout?: number;
  /** In bytes, or as `"512M"`; 1 GiB by default, and at most. */
  max_memory?: number | string;
}

export interface CheckOptions extends Options {
  /** Reports each distinct trap, and not only the nearest. */
  all_traps?: boolean;
  /** Asks for `measures`. */
  measure?: boolean;
  /** A room's name or a cell, for which to find `least_held`. */
  at?: string | Position;
  /** A number of steps, for which to find `wins_within`. */
  within?: number;
}

export interface FixOptions extends Options {
  /** Only these actions: `["move-key", "add-key"]` or `"move-key,add-key"`. */
  edits?: string | readonly string[];
}

export interface ShuffleOptions extends Options {
  /** The same seed gives the same level; 0 by default. */
  seed?: number;
}

export interface Deal<Level> {
  /** `"impossible"` is a proof that no deal is sound. */
  status: "dealt" | "impossible" | "unknown";
  /** Text for text or bytes, rows for rows and a graph for a graph. An editor's map has none. */
  level: Level | null;
  keys: { kind: string; cell?: Position; room?: string; passage?: number; origin?: Origin }[];
  limit: Limit | null;
  warnings: string[];
}

export interface Solution {
  status: "solved" | "unsolvable" | "unknown";
  steps: number | null;
  moves: string | null;
  /** Only where the fewest are sought. */
  breaks?: number | null;
  /** Only with a puzzle: what its judge expects. */
  answer?: number | string | null;
  /** Only at a limit: what was proved. */
  unknown?: {
    limit: Limit;
    proved_winnable: boolean;
    lower_bound: number;
    best_steps: number | null;
    best_moves: string | null;
  };
  warnings: string[];
}

/** Where a cell of an editor's map came from. */
export interface Origin {
  file: string;
  line: number | null;
  floor: number | null;
  level: string | null;
  layer: string | null;
  name: string | null;
  id: string | null;
  cell: Position | null;
}

export interface Finding {
  code: string;
  severity: "error" | "warning" | "note";
  message: string;
  cells: Position[];
  kinds: string[];
  origins?: Origin[];
}

export interface Report {
  verdict: Verdict;
  /** A shortest win. */
  steps: number | null;
  moves: string | null;
  /** A shortest way to lose. */
  soft_lock: { steps: number; moves: string } | null;
  /** A real win or loss, where the shortest is past a limit. */
  best_steps?: number | null;
  best_moves?: string;
  best_soft_lock?: { steps: number; moves: string };
  required_keys: string[] | null;
  either_keys?: [string, string][];
  key_order: string[][];
  findings: Finding[];
  limit: Limit | null;
  /** Only where the verdict is unknown. */
  proved_winnable?: boolean;
  proved_losable?: boolean;
  /** These only if they were asked for, and `null` past a limit. */
  measures?: Record<"unreachable" | "steps_back" | "spare_keys" | "traps", number | null>;
  traps?: { steps: number; moves: string }[] | null;
  least_held?: string[][] | null;
  wins_within?: boolean | null;
  warnings: string[];
}

export interface Edit {
  action: string;
  cells: Position[];
  kind: string | null;
  /** As a legend writes it. */
  thing: string;
  origins?: Origin[];
}

export interface Fix {
  message: string;
  steps: number | null;
  edits: Edit[];
  required_keys: string[] | null;
  is_smallest: boolean;
  pointless_keys: string[];
  pointless_switches: string[];
}

export interface Repairs {
  /** That of the level as it is. */
  verdict: Verdict;
  fixes: Fix[];
  limit: Limit | null;
  warnings: string[];
}

/** Bad input. A search that reaches a limit is no error: its answer is `"unknown"`. */
export class KeymazeError extends Error {
  private constructor();
  help: string | null;
  /** The option at fault, if it is not the maze. */
  option: string | null;
  /** In the maze's text or the option's, counted from 1. */
  line: number | null;
  column: number | null;
  position: Position | null;
}

/** Finds a shortest route. */
export function solve(maze: Maze, options?: Options): Solution;
export function solve(graph: Graph, options?: Options): GraphSolution;

/** Proves whether a level can be won, and whether it can be lost for good. */
export function check(maze: Maze, options?: CheckOptions): Report;
export function check(graph: Graph, options?: CheckOptions): GraphReport;

/** Looks for up to three repairs that are proved to make a failing level sound. */
export function fix(maze: Maze, options?: FixOptions): Repairs;
export function fix(graph: Graph, options?: FixOptions): GraphRepairs;

/** Deals the keys anew over the places that have a key or a spot, so that the level is `"ok"`. */
export function shuffle(maze: string | Uint8Array, options?: ShuffleOptions): Deal<string>;
export function shuffle(maze: Maze, options?: ShuffleOptions): Deal<Maze>;
export function shuffle(graph: Graph, options?: ShuffleOptions): Deal<Graph>;
