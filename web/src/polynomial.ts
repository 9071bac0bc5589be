// The chromatic polynomial of the graph in hand.

import { byId, type Child, fill, html, setText } from "./dom";
import { drawn } from "./graph/model";
import { size } from "./graph/tab";
import { downloadButton, figure, paragraph, pending, sentence, table, warnings } from "./parts";
import type { Polynomial } from "./protocol";
import { state } from "./store";
import { long } from "./work";

function formula(id: string, text: string): HTMLElement {
  const parts = text.replaceAll("-", "−").split(/\^(\d+)/);
  return html(
    "p",
    { id, class: "formula" },
    "P(λ) = ",
    ...parts.map((part, at) => (at % 2 ? html("sup", {}, part) : part)),
  );
}

function rootText({ re, im }: Polynomial["roots"][number]): string {
  const digits = (value: number): number => Number(value.toPrecision(6));
  return im === 0 ? `${digits(re)}` : `${digits(re)} ± ${im === 1 ? "" : digits(im)}i`;
}

function shown(found: Polynomial): Child[] {
  const { validFrom, fewest, tree } = found;
  const roots = found.roots
    .filter((root) => root.im >= 0)
    .map((root) => [rootText(root), String(root.multiplicity)]);
  return [
    ...warnings(found.warnings),
    formula("formula", found.formula),
    html("h3", {}, "Its factors"),
    formula("factors", found.factored),
    validFrom > 0 &&
      paragraph(`It counts the ways to finish the precolouring, for λ ≥ ${validFrom}.`),
    html("h3", {}, "Its values and roots"),
    paragraph(
      fewest === null
        ? "No number of colours is enough."
        : `The fewest colours that allow a colouring are ${fewest}.`,
    ),
    html(
      "div",
      { class: "pair" },
      html(
        "div",
        {},
        table(
          "Values",
          ["λ", "P(λ)"],
          found.values.map(([colours, count]) => [String(colours), count]),
        ),
        roots.length > 0 && table("Roots", ["root", "multiplicity"], roots),
      ),
      found.plane && figure("roots", found.plane, "The roots in the complex plane."),
    ),
    html("h3", {}, "By deletion and contraction"),
    paragraph("The ends of an edge e either differ or agree, so P(G) = P(G − e) − P(G / e)."),
    tree &&
      figure(
        "tree",
        tree.svg,
        "Each graph's polynomial is its left child's less its right child's.",
      ),
    paragraph(
      tree
        ? downloadButton("handout.tex", tree.latex)
        : sentence(`there is no tree for this graph: ${found.noTree}`),
    ),
  ];
}

export function drawPolynomial(): void {
  const outcome = long("polynomial", { graph: drawn(state.graph) });
  setText("polynomial-subject", size(state.graph));
  fill(byId("polynomial-result"), ...(outcome?.value ? shown(outcome.value) : pending(outcome)));
}
