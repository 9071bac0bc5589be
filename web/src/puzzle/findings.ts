// What each of the puzzle's views finds, in words and on the grid.

import { type Child, html } from "../dom";
import { counted, listed, paragraph, pending, sentence } from "../parts";
import type { Board, Step, Typed } from "../protocol";
import type { PuzzleState } from "../state";
import { long } from "../work";

export interface Finding {
  words: Child[];
  /** The digits to show in place of the user's own. */
  cells?: number[];
  step?: Step;
  mistakes?: number[];
  /** How far the explanation has come, and its length. */
  position?: [number, number];
}

const told = (step: Step): HTMLElement =>
  paragraph(html("b", {}, `${sentence(step.technique.replaceAll("-", " "))} `), step.reason);

function solution(puzzle: Typed): Finding {
  const outcome = long("solve", { puzzle });
  if (outcome?.value === undefined) return { words: pending(outcome) };
  const { solution, unique, clash } = outcome.value;
  if (solution === null) {
    return {
      words: [
        paragraph(
          "The puzzle has no solution.",
          clash && ` The givens in ${clash.join(" and ")} clash.`,
        ),
      ],
    };
  }
  const verdict = unique ? "The solution is unique." : "This is one of several solutions.";
  return {
    cells: solution,
    words: [
      paragraph(
        `${verdict} Each digit's cells are an independent set, so it is a proper colouring.`,
      ),
    ],
  };
}

function review(puzzle: Typed, board: Board, attempt: number[], withHint: boolean): Finding {
  const outcome = long("explain", { puzzle, attempt });
  if (outcome?.value === undefined) return { words: pending(outcome) };
  const { steps, mistakes, note } = outcome.value;
  // With no solution there is nothing to hold the attempt against.
  if (mistakes === null) return { words: [note && paragraph(sentence(note))] };
  const blanks = attempt.filter((digit) => digit === 0).length;
  const step = withHint ? steps[0] : undefined;
  const sound = blanks
    ? `No mistake so far, with ${counted(blanks, "cell")} to go.`
    : "The grid is full and right.";
  const verdict = mistakes.length
    ? `Wrong: ${listed(mistakes.map((cell) => board.names[cell]))}.`
    : !step && sound;
  return {
    mistakes,
    step,
    words: [verdict && paragraph(verdict), step && told(step), note && paragraph(sentence(note))],
  };
}

function rating(puzzle: Typed): Finding {
  const outcome = long("rate", { puzzle });
  if (outcome?.value === undefined) return { words: pending(outcome) };
  const { level, rating, techniques, solutions } = outcome.value;
  if (level === null) {
    return {
      words: [
        paragraph(
          `Only a puzzle with exactly one solution has a rating, and this has ${solutions}.`,
        ),
      ],
    };
  }
  const scale =
    rating === null ? "" : `, and it rates ${rating.toFixed(1)} on the scale of Sudoku Explainer`;
  return {
    words: [
      paragraph(`Its level is ${level}${scale}.`),
      techniques.length > 0 && paragraph(`It takes: ${techniques.join(", ")}.`),
    ],
  };
}

function explanation(puzzle: Typed, board: Board, wanted: number): Finding {
  const outcome = long("explain", { puzzle, attempt: null });
  if (outcome?.value === undefined) return { words: pending(outcome) };
  const { steps, note } = outcome.value;
  const taken = steps.slice(0, wanted);
  const cells = [...board.cells];
  for (const { placement } of taken) if (placement) cells[placement.cell] = placement.digit;
  const step = taken.at(-1);
  const guesses = steps.filter(({ technique }) => technique === "guess").length;
  const guessing = guesses ? "guessing where no technique applies" : "and no guess";
  const opening = paragraph(`The explanation has ${counted(steps.length, "step")}, ${guessing}.`);
  return {
    cells,
    step,
    position: [taken.length, steps.length],
    words: [step ? told(step) : opening, note && paragraph(sentence(note))],
  };
}

export function finding(
  { view, step }: PuzzleState,
  puzzle: Typed,
  board: Board,
  attempt: number[],
): Finding {
  switch (view) {
    case "play":
      return {
        words: [paragraph("Type digits into the grid. The arrow keys move from cell to cell.")],
      };
    case "solve":
      return solution(puzzle);
    case "check":
    case "hint":
      return review(puzzle, board, attempt, view === "hint");
    case "rate":
      return rating(puzzle);
    case "explain":
      return explanation(puzzle, board, step);
  }
}
