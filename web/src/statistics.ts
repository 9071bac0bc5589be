// The colouring methods, compared on the graph in hand.

import { byId, field, fill, setText, setValue } from "./dom";
import { drawn } from "./graph/model";
import { size } from "./graph/tab";
import { downloadButton, figure, paragraph, pending, table, warnings } from "./parts";
import type { Summary } from "./protocol";
import type { State } from "./state";
import { state, update } from "./store";
import { long } from "./work";

export function connectStatistics(): void {
  byId("statistics-form").addEventListener("change", () => {
    const by = field("by").value as State["statistics"]["by"];
    if (field("trials").reportValidity())
      update({ statistics: { trials: field("trials").valueAsNumber, by } });
  });
}

function row(each: Summary): string[] {
  const cells = [
    each.method,
    each.min_colours,
    each.mean_colours?.toFixed(2),
    each.max_colours,
    each.proved_optimal,
  ];
  return cells.map((cell) => String(cell ?? "–"));
}

export function drawStatistics(): void {
  const { trials, by } = state.statistics;
  if (document.activeElement !== field("trials")) setValue(field("trials"), String(trials));
  setValue(field("by"), by);
  setText("statistics-subject", size(state.graph));
  const outcome = long("statistics", { graph: drawn(state.graph), trials, by });
  const found = outcome?.value;
  const caption =
    by === "method"
      ? "How many colours each method used."
      : "The sizes of each method's colour classes.";
  const words = found && [
    ...warnings(found.warnings),
    figure("statistics", found.svg, caption),
    table(
      "Colours used",
      ["method", "fewest", "mean", "most", "proved best"],
      found.summary.map(row),
    ),
    paragraph(downloadButton("runs.csv", found.csv)),
  ];
  fill(byId("statistics-result"), ...(words ?? pending(outcome)));
}
