// The grid, as a text field for each cell.

import { byId, classes, fill, html, range, setValue } from "../dom";
import { tint } from "../parts";
import type { Board } from "../protocol";
import type { Scene } from "./scene";

let shape = "";
let inputs: HTMLInputElement[] = [];
let side = 0;

export function typedCells(): number[] {
  return inputs.map((input) => Number(input.value));
}

export function connectGrid(
  choose: (cell: number) => void,
  write: (cell: number, digit: number) => void,
): void {
  const grid = byId("grid");
  const cellOf = (event: Event): number => inputs.indexOf(event.target as HTMLInputElement);
  grid.addEventListener("focusin", (event) => choose(cellOf(event)));
  grid.addEventListener("input", (event) => {
    const input = event.target as HTMLInputElement;
    const typed = input.value.replace(/\D/g, "");
    const last = event instanceof InputEvent ? Number(event.data?.slice(-1)) : 0;
    const digit = [Number(typed), last].find((each) => each <= side) ?? 0;
    input.value = digit ? String(digit) : "";
    write(cellOf(event), digit);
  });
  grid.addEventListener("keydown", (event) => {
    const stride = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -side, ArrowDown: side }[event.key];
    if (stride === undefined) return;
    event.preventDefault();
    const next = inputs[cellOf(event) + stride];
    next?.focus();
    next?.select();
  });
}

function rebuild(board: Board): void {
  side = board.side;
  const block = new Map<number, number>();
  const special = new Set<number>();
  board.units.forEach(({ kind, cells }, at) => {
    for (const cell of cells) {
      if (kind === "box" || kind === "region") block.set(cell, at);
      if (kind === "diagonal" || kind === "window") special.add(cell);
    }
  });
  inputs = board.names.map(
    () => html("input", { inputmode: "numeric", autocomplete: "off" }) as HTMLInputElement,
  );
  const cells = range(side * side).map((cell) => {
    const right = (cell + 1) % side > 0 && block.get(cell) !== block.get(cell + 1);
    const below = cell + side < side * side && block.get(cell) !== block.get(cell + side);
    return html(
      "div",
      { class: classes({ right, below, special: special.has(cell) }) },
      inputs[cell],
      html("small", { "aria-hidden": true }),
    );
  });
  byId("grid").style.setProperty("--side", String(side));
  fill(byId("grid"), ...cells);
}

export function drawGrid(
  { board, cells, chosen, lit, argued, wrong, marks, struck }: Scene,
  isOpen: (cell: number) => boolean,
): void {
  const key = JSON.stringify(board.units);
  if (key !== shape) rebuild(board);
  shape = key;
  inputs.forEach((input, cell) => {
    const digit = cells[cell] ?? 0;
    const given = board.cells[cell] !== 0;
    setValue(input, digit ? String(digit) : "");
    input.readOnly = !isOpen(cell);
    input.tabIndex = cell === (chosen ?? 0) ? 0 : -1;
    input.className = classes({
      [tint(digit)]: true,
      given,
      chosen: cell === chosen,
      lit: lit.has(cell),
      argued: argued.includes(cell),
    });
    input.setAttribute("aria-label", `${board.names[cell]}${given ? ", given" : ""}`);
    input.setAttribute("aria-invalid", String(wrong.has(cell)));
    const own = (all: typeof marks): number[] =>
      all.filter((mark) => mark.cell === cell).map((mark) => mark.digit);
    const out = own(struck);
    const shown = digit ? [] : [...new Set([...(board.marks[cell] ?? []), ...own(marks), ...out])];
    const pencil = shown
      .sort((a, b) => a - b)
      .map((mark) => html(out.includes(mark) ? "s" : "span", {}, String(mark)));
    if (input.nextElementSibling) fill(input.nextElementSibling, ...pencil);
  });
}
