// Drawing and colouring by mouse, touch or keyboard.

import { byId, onClick } from "../dom";
import type { Pair } from "../state";
import { redraw, state, updateGraph } from "../store";
import { HEIGHT, WIDTH, withEdgeToggled, within, withoutVertex, withVertex } from "./model";

/** A press that moves less than this is a tap. */
const SLACK = 6;
const NUDGES: Record<string, Pair> = {
  ArrowLeft: [-12, 0],
  ArrowRight: [12, 0],
  ArrowUp: [0, -12],
  ArrowDown: [0, 12],
};
const GOLDEN_ANGLE = 2.39996;

/** The first end of an edge that is being drawn. */
export let held: number | undefined;
/** A vertex on its way. It reaches the state, and so the address, when it is dropped. */
export let drag: { vertex: number; from: Pair; to?: Pair } | undefined;

export function release(): void {
  held = undefined;
}

function paint(vertex: number, colour: number): void {
  const { colours } = state.graph;
  updateGraph({
    colours: colours.with(vertex, colours[vertex] === colour ? 0 : colour),
    view: "hand",
  });
}

function erase(vertex: number): void {
  release();
  updateGraph(withoutVertex(state.graph, vertex));
}

function tap(vertex: number): void {
  const { tool, brush, labels } = state.graph;
  const first = held !== undefined && held < labels.length ? held : undefined;
  held = tool === "draw" && first === undefined ? vertex : undefined;
  if (tool === "colour") paint(vertex, brush);
  else if (tool === "erase") erase(vertex);
  else if (first === undefined || first === vertex) redraw();
  else updateGraph(withEdgeToggled(state.graph, [first, vertex]));
}

function vertexOf({ target }: Event): number | undefined {
  const key = (target as Element).closest("[data-key]")?.getAttribute("data-key");
  return key ? Number(key) : undefined;
}

function onKey(event: KeyboardEvent): void {
  const [vertex, { key }, { points }] = [vertexOf(event), event, state.graph];
  if (vertex === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
  const [[x, y], nudge] = [points[vertex] ?? [0, 0], NUDGES[key]];
  if (nudge)
    updateGraph(
      { points: points.with(vertex, within([x + nudge[0], y + nudge[1]])) },
      { group: `nudge ${vertex}` },
    );
  else if (key === "Enter" || key === " ") tap(vertex);
  else if (key === "Delete" || key === "Backspace") erase(vertex);
  else if (/^\d$/.test(key)) paint(vertex, Number(key));
  else return;
  event.preventDefault();
}

export function connectGestures(): void {
  const canvas = byId<SVGSVGElement>("canvas");
  const place = ({ clientX, clientY }: MouseEvent): Pair => {
    const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(
      canvas.getScreenCTM()?.inverse(),
    );
    return [x, y];
  };
  let wasOnVertex = false;
  canvas.addEventListener("keydown", onKey);
  // Only a touch on a vertex drags. Elsewhere it scrolls the page.
  canvas.addEventListener(
    "touchstart",
    (event) => vertexOf(event) !== undefined && event.preventDefault(),
    { passive: false },
  );
  canvas.addEventListener("pointerdown", (event) => {
    const vertex = vertexOf(event);
    wasOnVertex = vertex !== undefined;
    if (vertex === undefined || event.button !== 0) return;
    drag = { vertex, from: place(event) };
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    const [x, y] = place(event);
    if (drag === undefined || (!drag.to && Math.hypot(x - drag.from[0], y - drag.from[1]) < SLACK))
      return;
    drag.to = within([x, y]);
    redraw();
  });
  canvas.addEventListener("pointerup", () => {
    const ended = drag;
    drag = undefined;
    if (ended?.to) updateGraph({ points: state.graph.points.with(ended.vertex, ended.to) });
    else if (ended) tap(ended.vertex);
  });
  canvas.addEventListener("pointercancel", () => {
    drag = undefined;
    redraw();
  });
  canvas.addEventListener("click", (event) => {
    const edge = (event.target as Element).getAttribute("data-edge")?.split("-").map(Number);
    if (wasOnVertex || vertexOf(event) !== undefined) return;
    if (state.graph.tool === "erase" && edge)
      updateGraph(withEdgeToggled(state.graph, edge as Pair));
    else if (state.graph.tool === "draw") updateGraph(withVertex(state.graph, place(event)));
  });
  onClick("graph-add", () => {
    const count = state.graph.labels.length;
    const [reach, angle] = [55 * Math.sqrt(count + 1), count * GOLDEN_ANGLE];
    updateGraph({
      ...withVertex(state.graph, [
        WIDTH / 2 + reach * Math.cos(angle),
        HEIGHT / 2 + reach * Math.sin(angle),
      ]),
      tool: "draw",
    });
  });
}
