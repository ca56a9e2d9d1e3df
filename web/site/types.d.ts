import type * as Library from "../npm/index.js";

export type Position = Library.Position;

/** A maze's has moves, and a room graph's has rooms and passages. */
export type Play = { moves?: string | null; rooms?: string[] | null; passages?: number[] | null };

export type Solution = Library.Solution & Play & { unknown?: { best_passages?: number[] | null } };

type Review = Omit<Library.Report, "findings" | "soft_lock" | "best_soft_lock" | "traps"> & {
  findings: (Omit<Library.Finding, "cells"> & Partial<Library.Places> & { cells?: Position[] })[];
  soft_lock: Play | null;
  best_soft_lock?: Play;
  traps?: Play[] | null;
  places: ([line: number, column: number] | null)[];
  notices?: Fault[];
};

/** All that is saved, linked and undone. */
export interface Work {
  text: string;
  /** Of the file that it came from. */
  name: string;
  /** The files that an editor's map refers to. */
  parts: Record<string, string>;
  /** The index of a level or a case, or "join". */
  level: string;
  /** As they are typed. */
  options: Record<string, string>;
  /** A legend that goes with this level: an example's, a draft, its namesake, or one that only brushes wrote. */
  supplied?: string;
  /** It is an example that has not been edited. */
  isExample?: boolean;
  /** The walk so far: each move with its walker, or the index of each passage. */
  moves: string[];
}

export interface Fault {
  message: string;
  help?: string | null;
  option?: string | null;
  file?: string | null;
  line?: number | null;
  column?: number | null;
  position?: Position | null;
  puzzles?: string[];
  is_plain?: boolean;
}

export interface Brush {
  meaning: string;
  symbol: string | null;
  things: [word: string, name: string][];
  icon: string;
}

export interface Way {
  passage: number;
  room: string;
  label: string;
  is_open: boolean;
}

export interface Board {
  size: [rows: number, columns: number];
  frame: number;
  maze: string;
  walkers: Position[];
  hand: string;
  brushes: Brush[];
  definitions: string;
  colours: string;
  ways: Way[];
  kind: "text" | "map" | "graph";
  takes_symbols?: boolean;
}

export interface OpenedFile {
  name: string;
  kind: "text" | "map" | "part" | "legend";
  text: string;
}

/** What the library answers to each verb. */
export interface Answers {
  solve: Solution;
  review: Review;
  shuffle: Library.Deal<string>;
  repairs: Library.Repairs & { texts: (string | null)[] };
  board: Board;
  verify: { verdict: "ok" | "illegal-move" | "goal-not-met"; steps: number; answer?: number | string };
  loss: { steps: number | null; limit: string | null };
  paint: { text: string; legend: string | null };
  adopt: { text: string; legend: string };
  legend_with_rules: string | null;
  levels: (string | null)[];
  draft_legend: string;
  generate: string;
  choices: { puzzles: [name: string, title: string][]; families: string[] };
  picture: Uint8Array<ArrayBuffer>;
  open: OpenedFile;
}

/** What has been learnt of the present level so far. */
export type Known = Partial<Pick<Answers, "solve" | "review" | "repairs">> & { fault?: Fault };
