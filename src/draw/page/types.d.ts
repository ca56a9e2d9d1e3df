/** An unbroken part of the route's line. */
export interface Polyline {
  walker: number;
  /** The edges before it. */
  first: number;
  /** How far along the line each of its edges ends. */
  lengths: number[];
  /** Where its walker stands afterwards. */
  end: [number, number];
}

/** The search's states that differ only in their cell, in the order they are found. */
export interface Layer {
  /** Counted in reading order. */
  cells: number[];
  depths: number[];
  /** The cells that hold a sign. */
  tiles: number[];
}

/** What the library writes into the page. */
export interface Data {
  steps: number;
  moveEnds: number[];
  rows: number;
  columns: number;
  /** The wall round the maze, in cells. */
  frame: number;
  /** Where each walker starts the route. */
  starts: [number, number][];
  /** The size of the signs that must be seen, in cells. */
  signSize: number;
  polylines: Polyline[];
  /** Of rooms and passages, which has no line and no search. */
  isGraph?: boolean;
  layers: Layer[];
  /** The layer and the cell after each step of a shortest route. */
  way: [number, number][];
}

/** Gives the words to show for a text of the page. */
export type Say = (english: string) => string;

export interface View {
  steps: number;
  /** In steps; fractional while playing. */
  time: number;
  show(time: number): void;
  /** How long a step takes to play, if not 1. */
  duration?(step: number): number;
  /** What to keep in sight. */
  subject?(): Element | null | undefined;
}
