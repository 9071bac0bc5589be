// What the grid and its graph show at one moment.

import type { Board, Mark } from "../protocol";

export interface Scene {
  board: Board;
  cells: number[];
  /** The cell in hand. */
  chosen: number | null;
  /** Its neighbours, or the cells of the chosen digit. */
  lit: Set<number>;
  /** The cells that a step is about. */
  argued: number[];
  wrong: Set<number>;
  /** The candidates that a step rests on, and those that it rules out. */
  marks: Mark[];
  struck: Mark[];
}
