// Where a graph comes from: a family, typed text or a file.

import { byId, field, fill, html, onClick, setText, setValue } from "../dom";
import { randomSeed, warnings } from "../parts";
import type { Described, Jobs } from "../protocol";
import { state, update, updateGraph } from "../store";
import { actions } from "../work";
import { fitted, givens } from "./model";

export function adopt({ warnings: doubts, points, ...graph }: Described, text: string): void {
  fill(byId("graph-warnings"), ...warnings(doubts));
  update({
    tab: "graph",
    graph: {
      ...state.graph,
      ...graph,
      puzzle: graph.puzzle,
      text,
      points: fitted(points),
      colours: givens(graph),
      view: "hand",
      step: 0,
    },
  });
}

function receive({ value, error }: { value?: Described; error?: string }, text: string): void {
  setText("graph-error", error ?? "");
  if (value) adopt(value, text);
}

async function readText(text: string, format: string): Promise<void> {
  receive(
    await actions.run("readText", { text, format: format || null, seed: randomSeed() }),
    text,
  );
}

async function readFile(file: File | undefined): Promise<void> {
  if (file === undefined) return;
  const bytes = new Uint8Array(await file.arrayBuffer());
  receive(
    await actions.run("readFile", { name: file.name, format: state.graph.format || null }, bytes),
    "",
  );
}

export function connectSource(): void {
  const [text, format, file] = [field("graph-text"), field("graph-from"), field("graph-file")];
  text.addEventListener("input", () => updateGraph({ text: text.value }, "passing"));
  format.addEventListener("change", () => updateGraph({ format: format.value }, "passing"));
  onClick("graph-read", () => readText(state.graph.text, state.graph.format));
  field("family").addEventListener(
    "change",
    () => field("family").value && readText(field("family").value, ""),
  );
  file.addEventListener("change", () =>
    readFile(file.files?.[0]).finally(() => setValue(file, "")),
  );
  onClick("graph-clear", () =>
    updateGraph({
      labels: [],
      edges: [],
      lists: [],
      weights: [],
      edgeWeights: [],
      colourNames: [],
      fromZero: false,
      points: [],
      colours: [],
      tool: "draw",
      view: "hand",
    }),
  );
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    update({ tab: "graph" }, "passing");
    void readFile(event.dataTransfer.files[0]);
  });
}

export function offerSources({ families, readable, writable }: Jobs["catalogue"][1]): void {
  const options = (names: string[]): HTMLElement[] => names.map((name) => html("option", {}, name));
  byId("family").append(...options(families.toSorted()));
  byId("graph-from").append(...options(readable));
  byId("graph-files").append(...options(writable));
}

export function drawSource(): void {
  setValue(field("graph-text"), state.graph.text);
  setValue(field("graph-from"), state.graph.format);
  setValue(field("family"), state.graph.text);
  if (field("family").value === "") field("family").value = "";
}
