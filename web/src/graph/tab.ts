// The graph in hand: drawn, coloured by hand, or coloured by a method.

import { byId, field, fill, onClick, setText } from "../dom";
import { counted, onChoice, press, save, savePicture, stepper, swatches } from "../parts";
import type { GraphState, Pair } from "../state";
import { state, updateGraph } from "../store";
import { actions } from "../work";
import { drawCanvas } from "./canvas";
import { finding } from "./findings";
import { connectGestures, drag, held, release } from "./gestures";
import { drawn } from "./model";
import { connectSource, drawSource } from "./source";

const PICTURES = ["svg", "png"];
const HELP = {
  draw: "Tap empty space for a vertex, and two vertices to join or part them. Drag to move one.",
  colour: "Tap a vertex to give it the chosen colour, or to take that away.",
  erase: "Tap a vertex or an edge to remove it.",
};

const drawStepper = stepper("trace", (step) => updateGraph({ step }, "passing"));
let shown: number[] = [];

export const size = ({ labels, edges }: GraphState): string =>
  `${counted(labels.length, "vertex", "vertices")} and ${counted(edges.length, "edge")}`;

async function download(): Promise<void> {
  const [format, graph] = [field("graph-format").value, drawn(state.graph)];
  const points = state.graph.points.map(([x, y]): Pair => [x, -y]);
  if (PICTURES.includes(format)) {
    const { value, error } = await actions.run("graphPicture", { graph, points, colours: shown });
    setText("graph-save-error", error ?? "");
    if (value !== undefined) await savePicture("graph", value, format);
    return;
  }
  const { value, error } = await actions.run("graphFile", { graph, format });
  setText("graph-save-error", error ?? value?.warnings.join("; ") ?? "");
  if (value !== undefined) save(`graph.${format}`, value.text);
}

export function connectGraph(): void {
  connectSource();
  connectGestures();
  onChoice<GraphState["view"]>("graph-views", (view) => updateGraph({ view, step: 0 }, "passing"));
  onChoice<GraphState["tool"]>("tools", (tool) => {
    release();
    updateGraph({ tool }, "passing");
  });
  onChoice("brushes", (brush) =>
    updateGraph({ brush: Number(brush), tool: "colour", view: "hand" }, "passing"),
  );
  onClick("graph-save", download);
}

export function drawGraph(): void {
  const { graph } = state;
  const found = finding(graph);
  shown = found.colours;
  drawCanvas(
    drag?.to ? { ...graph, points: graph.points.with(drag.vertex, drag.to) } : graph,
    found,
    held,
  );
  if (drag?.to) return;
  drawSource();
  drawStepper(...(found.position ?? []));
  const brushes = Math.min(64, Math.max(5, ...graph.colours, graph.brush - 1) + 1);
  swatches("brushes", brushes, graph.tool === "colour" ? graph.brush : null);
  press("tools", graph.tool);
  press("graph-views", graph.view);
  setText("canvas-caption", `${size(graph)}. ${HELP[graph.tool]}`);
  fill(byId("graph-result"), ...found.words);
}
