// Connects the tabs to the state.

import { byId, onClick, setText } from "./dom";
import { offerSources } from "./graph/source";
import { connectGraph, drawGraph } from "./graph/tab";
import { onChoice, press } from "./parts";
import { drawPolynomial } from "./polynomial";
import { offerVariants, typed } from "./puzzle/setting";
import { connectPuzzle, drawPuzzle } from "./puzzle/tab";
import { EXAMPLE, type State, TABS } from "./state";
import { connectStatistics, drawStatistics } from "./statistics";
import {
  canRedo,
  canUndo,
  followLink,
  linkFault,
  onChange,
  redo,
  state,
  undo,
  update,
} from "./store";
import { brief, drawing, stop } from "./work";

const DRAW = {
  puzzle: drawPuzzle,
  graph: drawGraph,
  polynomial: drawPolynomial,
  statistics: drawStatistics,
};

let hasCatalogue = false;

function draw(): void {
  const catalogue = hasCatalogue ? undefined : brief("catalogue", {});
  if (catalogue?.value) {
    hasCatalogue = true;
    offerVariants(catalogue.value.variants);
    offerSources(catalogue.value);
    // A browser compiles each function at its first call, which would slow the first click.
    brief("solve", { puzzle: typed(EXAMPLE.puzzle) });
  }
  setText("page-error", catalogue?.error ?? linkFault);
  byId("undo").setAttribute("aria-disabled", String(!canUndo()));
  byId("redo").setAttribute("aria-disabled", String(!canRedo()));
  press("tabs", state.tab);
  for (const tab of TABS) byId(tab).hidden = tab !== state.tab;
  drawing(DRAW[state.tab]);
}

function onKey(event: KeyboardEvent): void {
  // A box of text keeps its own undo.
  if (event.target instanceof HTMLTextAreaElement) return;
  if (event.key === "Escape") stop();
  if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") {
    event.preventDefault();
    (event.shiftKey ? redo : undo)();
  }
}

connectPuzzle();
connectGraph();
connectStatistics();
onChoice<State["tab"]>("tabs", (tab) => update({ tab }, "passing"));
onClick("undo", undo);
onClick("redo", redo);
onClick("stop", stop);
addEventListener("keydown", onKey);
addEventListener("hashchange", followLink);
onChange(draw);
followLink();
