// The form that types, pastes or generates a puzzle and shapes its board.

import { byId, field, fill, html, onClick, range, setText, setValue } from "../dom";
import { randomSeed } from "../parts";
import type { Typed } from "../protocol";
import type { PuzzleState } from "../state";
import { type Change, state, updatePuzzle } from "../store";
import { actions } from "../work";

const BOX = /^\s*(\d{1,2})\s*[x×X]\s*(\d{1,2})\s*$/;

export function typed({ text, box, variants, regions }: PuzzleState): Typed {
  const shape = BOX.exec(box);
  return { text, box: shape && [Number(shape[1]), Number(shape[2])], variants, regions };
}

export function asText(cells: number[], note?: string | null): string {
  const side = Math.sqrt(cells.length);
  const marks = cells.map((digit) => String(digit || ".").padStart(String(side).length));
  return range(side)
    .map((row) => marks.slice(row * side, (row + 1) * side).join(side > 9 ? " " : ""))
    .map((text, row) => (row === 0 && note ? `${text} ${note}` : text))
    .join("\n");
}

/** Another puzzle makes the work on the last one void. */
export function setPuzzle(patch: Partial<PuzzleState>, change?: Change): void {
  setText("generate-error", "");
  updatePuzzle({ entries: [], view: "play", step: 0, digit: null, ...patch }, change);
}

async function generate(): Promise<void> {
  const [side, level] = [field("side").valueAsNumber, field("level").value || null];
  const { value, error } = await actions.run("generate", {
    puzzle: typed(state.puzzle),
    side,
    level,
    seed: randomSeed(),
  });
  if (value) setPuzzle({ text: asText(value), typesGivens: false, cell: null });
  setText("generate-error", error ?? "");
}

export function connectSetting(): void {
  for (const key of ["text", "box", "regions"] as const) {
    const input = field(`puzzle-${key}`);
    input.addEventListener("input", () => setPuzzle({ [key]: input.value }, { group: key }));
  }
  byId("variants").addEventListener("change", () => {
    const ticked = byId("variants").querySelectorAll<HTMLInputElement>(":checked");
    setPuzzle({ variants: Array.from(ticked, (box) => box.value) });
  });
  field("givens").addEventListener("change", () =>
    updatePuzzle({ typesGivens: field("givens").checked, view: "play" }),
  );
  onClick("generate", () => field("side").reportValidity() && generate());
  onClick(
    "empty",
    () =>
      field("side").reportValidity() &&
      setPuzzle({ text: `sudoku:${field("side").value}`, typesGivens: true, cell: null }),
  );
}

export function offerVariants(names: string[]): void {
  fill(
    byId("variants"),
    ...names.map((value) =>
      html("label", {}, html("input", { type: "checkbox", value }), ` ${value}`),
    ),
  );
}

export function drawSetting(puzzle: PuzzleState): void {
  for (const key of ["text", "box", "regions"] as const)
    setValue(field(`puzzle-${key}`), puzzle[key]);
  for (const box of byId("variants").querySelectorAll("input"))
    box.checked = puzzle.variants.includes(box.value);
  field("givens").checked = puzzle.typesGivens;
  const isSound = puzzle.box.trim() === "" || BOX.test(puzzle.box);
  setText("box-error", isSound ? "" : "expected rows and columns, such as 2x3");
}
