// What the engine takes and gives. Its side is in engine/src.

import type { Pair } from "./state";

export interface Typed {
  text: string;
  box: Pair | null;
  variants: string[];
  regions: string;
}
export interface Drawn {
  labels: string[];
  edges: Pair[];
  lists: [number, number[]][];
  /** One for each vertex, or none. */
  weights: number[];
  /** One for each edge, or none. */
  edgeWeights: number[];
  /** What the graph's file calls its colours, for a download. */
  colourNames: [number, string][];
  fromZero: boolean;
  /** The puzzle that it was made from. It counts only until the graph is edited. */
  puzzle?: Typed | undefined;
}
export interface Described extends Drawn {
  points: Pair[];
  warnings: string[];
}

export interface Board {
  side: number;
  /** What gives the board in a puzzle's text, unless it is the usual one. */
  note: string | null;
  /** Whether the text gives it, and the form alone does not. */
  isInText: boolean;
  cells: number[];
  marks: number[][];
  names: string[];
  neighbours: number[][];
  edges: number;
  units: { kind: string; cells: number[] }[];
}

export interface Verification {
  valid: boolean;
  classes: { colour: number; vertices: number[]; independent: boolean }[];
  conflicts: Pair[];
  uncoloured: number[];
  off_list: number[];
}

export interface Mark {
  cell: number;
  digit: number;
}

export interface Step {
  technique: string;
  reason: string;
  cells: number[];
  candidates: Mark[];
  placement: Mark | null;
  eliminations: Mark[];
}

export interface TraceStep {
  vertex: number;
  colour: number;
  reason: string;
  seen: number[];
  undo: boolean;
  colours: number | null;
}

export interface Polynomial {
  formula: string;
  factored: string;
  validFrom: number;
  fewest: number | null;
  values: [number, string][];
  roots: { re: number; im: number; multiplicity: number }[];
  plane: string | null;
  tree: { svg: string; latex: string } | null;
  noTree: string | null;
  warnings: string[];
}

export interface Summary {
  method: string;
  runs: number;
  min_colours: number | null;
  mean_colours: number | null;
  max_colours: number | null;
  proved_optimal: number;
}

/** For each job, what it takes and what it gives. */
export interface Jobs {
  catalogue: [
    object,
    { families: string[]; variants: string[]; readable: string[]; writable: string[] },
  ];
  board: [{ puzzle: Typed }, Board];
  verifyGrid: [{ puzzle: Typed; cells: number[] }, Verification];
  generate: [{ puzzle: Typed; side: number; level: string | null; seed: number }, number[]];
  solve: [
    { puzzle: Typed },
    { solution: number[] | null; unique: boolean | null; clash: string[] | null },
  ];
  explain: [
    { puzzle: Typed; attempt: number[] | null },
    { steps: Step[]; mistakes: number[] | null; note: string | null },
  ];
  rate: [
    { puzzle: Typed },
    { level: string | null; techniques: string[]; solutions: string; rating: number | null },
  ];
  reduce: [{ puzzle: Typed }, Described];
  readText: [{ text: string; format: string | null; seed: number }, Described];
  readFile: [{ name: string; format: string | null }, Described];
  verify: [{ graph: Drawn; colours: number[] }, Verification];
  trace: [
    { graph: Drawn; method: string },
    {
      steps: TraceStep[];
      tree: string | null;
      latex: string;
      refusal: string | null;
      colours: number | null;
      warnings: string[];
    },
  ];
  number: [
    { graph: Drawn },
    {
      best: { colours: number; bound: number; colouring: number[] } | null;
      refusal: string | null;
      proved: string[];
      certificate: string | null;
      critical: { vertices: number[]; edges: Pair[]; minimal: boolean } | null;
      warnings: string[];
    },
  ];
  polynomial: [{ graph: Drawn }, Polynomial];
  statistics: [
    { graph: Drawn; trials: number; by: string },
    { summary: Summary[]; svg: string; csv: string; warnings: string[] },
  ];
  gridPicture: [{ puzzle: Typed; cells: number[] }, string];
  graphPicture: [{ graph: Drawn; points: Pair[]; colours: number[] }, string];
  graphFile: [{ graph: Drawn; format: string }, { text: string; warnings: string[] }];
}

export type Job = keyof Jobs;

export interface Order {
  module: WebAssembly.Module;
  request: string;
  file?: Uint8Array;
}
export interface Progress {
  message: string;
  fraction?: number;
}
/** After a crash the worker's memory cannot be trusted. */
export type Reply =
  { value: unknown } | { error: string; crashed: boolean } | { progress: Progress };
