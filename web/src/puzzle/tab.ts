// The puzzle beside its graph.

import { byId, field, fill, html, onClick, setText } from "../dom";
import { adopt } from "../graph/source";
import { counted, listed, onChoice, press, save, savePicture, stepper, swatches } from "../parts";
import type { Board, Verification } from "../protocol";
import type { PuzzleState } from "../state";
import { state, updatePuzzle } from "../store";
import { actions, brief } from "../work";
import { connectDiagram, drawDiagram } from "./diagram";
import { finding } from "./findings";
import { connectGrid, drawGrid, typedCells } from "./grid";
import type { Scene } from "./scene";
import { asText, connectSetting, drawSetting, setPuzzle, typed } from "./setting";

const drawStepper = stepper("explanation", (step) => updatePuzzle({ step }, "passing"));
let painted: { board?: Board; key?: string } = {};
let shown: number[] = [];

function write(cell: number, digit: number): void {
  if (state.puzzle.typesGivens) {
    const { board } = painted;
    setPuzzle({ text: asText(typedCells(), board?.isInText ? board.note : null) });
  } else {
    const entries = shown.map((_, at) => (at === cell ? digit : (state.puzzle.entries[at] ?? 0)));
    updatePuzzle({ entries, view: "play" });
  }
}

export function connectPuzzle(): void {
  const choose = (cell: number): void => updatePuzzle({ cell, digit: null }, "passing");
  connectSetting();
  connectGrid(choose, write);
  connectDiagram(choose);
  onChoice<PuzzleState["view"]>("puzzle-views", (view) =>
    updatePuzzle({ view, step: 0, typesGivens: false }, "passing"),
  );
  onChoice("digits", (value) =>
    updatePuzzle(
      { digit: Number(value) === state.puzzle.digit ? null : Number(value), cell: null },
      "passing",
    ),
  );
  onClick("reduce", async () => {
    const puzzle = typed(state.puzzle);
    const { value, error } = await actions.run("reduce", { puzzle });
    setText("puzzle-save-error", error ?? "");
    if (value) adopt({ ...value, puzzle }, "");
  });
  onClick("puzzle-save", async () => {
    const format = field("puzzle-format").value;
    if (format === "txt") return save("puzzle.txt", `${asText(shown, painted.board?.note)}\n`);
    const { value, error } = await actions.run("gridPicture", {
      puzzle: typed(state.puzzle),
      cells: shown,
    });
    setText("puzzle-save-error", error ?? "");
    if (value) await savePicture("puzzle", value, format);
  });
}

function caption(
  { names, neighbours, edges }: Board,
  chosen: number | null,
  digit: number | null,
  checked?: Verification,
): string {
  if (chosen !== null) {
    return `${names[chosen]} must differ from its ${neighbours[chosen]?.length} neighbours, which are ringed.`;
  }
  if (digit === null || checked === undefined) {
    return `${names.length} vertices and ${edges} edges. Choose a cell to see its neighbours, or a digit to see its set.`;
  }
  const own = checked.classes.find((each) => each.colour === digit);
  if (own === undefined) return `No cell holds ${digit} yet.`;
  const verdict = own.independent
    ? "No edge joins two of them: they are an independent set"
    : "An edge joins two of them: they are not independent";
  return `${digit} is in ${counted(own.vertices.length, "cell")}: ${listed(own.vertices.map((cell) => names[cell]))}. ${verdict}.`;
}

export function drawPuzzle(): void {
  const now = state.puzzle;
  const puzzle = typed(now);
  drawSetting(now);
  press("puzzle-views", now.view);
  const read = brief("board", { puzzle });
  if (read === undefined) return;
  setText("puzzle-error", read.error ?? "");
  byId("puzzle-work").inert = read.value === undefined;
  const board = read.value;
  if (board === undefined) return;

  const own = board.cells.map(
    (given, cell) => given || (now.typesGivens ? 0 : (now.entries[cell] ?? 0)),
  );
  const found = finding(now, puzzle, board, own);
  shown = found.cells ?? own;
  const checked = brief("verifyGrid", { puzzle, cells: shown })?.value;
  const chosen = now.cell !== null && now.cell < shown.length ? now.cell : null;
  const members = checked?.classes.find((each) => each.colour === now.digit)?.vertices;
  const { step } = found;
  const scene: Scene = {
    board,
    cells: shown,
    chosen,
    lit: new Set(chosen === null ? members : board.neighbours[chosen]),
    argued: step?.placement ? [step.placement.cell] : (step?.cells ?? []),
    wrong: new Set([...(checked?.conflicts.flat() ?? []), ...(found.mistakes ?? [])]),
    marks: step?.candidates ?? [],
    struck: step?.eliminations ?? [],
  };
  const isLocked = found.cells !== undefined;
  const key = JSON.stringify([
    { ...scene, board: null, lit: [...scene.lit], wrong: [...scene.wrong] },
    isLocked,
    now.typesGivens,
  ]);
  // Painting both pictures takes far longer than solving, and most changes leave them as they are.
  if (board !== painted.board || key !== painted.key) {
    drawGrid(scene, (cell) => !isLocked && (now.typesGivens || board.cells[cell] === 0));
    drawDiagram(scene);
    painted = { board, key };
  }
  drawStepper(...(found.position ?? []));
  setText("diagram-caption", caption(board, chosen, now.digit, checked));
  swatches("digits", board.side, now.digit);
  const clashes =
    checked?.conflicts.map((pair) => pair.map((cell) => board.names[cell]).join(" and ")) ?? [];
  fill(
    byId("puzzle-result"),
    ...found.words,
    clashes.length > 0 && html("p", { class: "error" }, `Conflict: ${listed(clashes)}.`),
  );
}
