// The graph of the board, with each vertex where its cell is.

import { byId, classes, fill, svg } from "../dom";
import { tint } from "../parts";
import type { Scene } from "./scene";

/** A larger graph shows only the edges of the cell in hand. */
const MOST_EDGES = 3000;

let drawn: Scene["board"] | undefined;

export function connectDiagram(choose: (cell: number) => void): void {
  byId("diagram").addEventListener("click", ({ target }) => {
    const cell = (target as Element).closest("[data-cell]")?.getAttribute("data-cell");
    if (cell) choose(Number(cell));
  });
}

export function drawDiagram({ board, cells, chosen, lit, wrong }: Scene): void {
  const { side, neighbours } = board;
  const at = (cell: number): [number, number] => [10 * (cell % side), 10 * Math.floor(cell / side)];
  // Edges along a row would hide one another, so the longer ones bow more.
  const arc = (u: number, v: number): string => {
    const [[x, y], [p, q]] = [at(Math.min(u, v)), at(Math.max(u, v))];
    const bow = Math.hypot(p - x, q - y) < 15 ? 0 : 1.3 / side;
    return `M${x} ${y}Q${(x + p) / 2 + bow * (q - y)} ${(y + q) / 2 - bow * (p - x)} ${p} ${q}`;
  };
  if (board !== drawn) {
    const all =
      board.edges > MOST_EDGES
        ? []
        : neighbours.flatMap((list, u) => list.filter((v) => u < v).map((v) => arc(u, v)));
    byId("diagram-edges").setAttribute("d", all.join(""));
    byId("diagram").setAttribute("viewBox", `-7 -7 ${10 * side + 4} ${10 * side + 4}`);
    drawn = board;
  }
  const own = chosen === null ? [] : (neighbours[chosen] ?? []).map((v) => arc(chosen, v));
  const vertices = cells.map((digit, cell) => {
    const flags = {
      chosen: cell === chosen,
      lit: lit.has(cell),
      wrong: wrong.has(cell),
      given: board.cells[cell] !== 0,
    };
    return svg(
      "g",
      {
        transform: `translate(${at(cell)})`,
        "data-cell": cell,
        class: classes({ [tint(digit)]: true, ...flags }),
      },
      svg("circle", { r: flags.lit || flags.chosen ? 3.7 : 2.8 }),
      digit > 0 && svg("text", {}, String(digit)),
    );
  });
  fill(byId("diagram-marks"), svg("path", { d: own.join(""), class: "own" }), ...vertices);
}
