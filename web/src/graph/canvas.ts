// The drawing of the graph in hand.

import { byId, classes, fill, svg } from "../dom";
import { tint } from "../parts";
import type { GraphState, Pair } from "../state";
import { edgeKey, givens } from "./model";

/** Past this, looking for vertices in an edge's way would slow a drag. */
const MOST_BOWED = 120;

export interface Highlights {
  colours: number[];
  conflicts?: Pair[];
  /** A subgraph to set in bold. */
  bold?: { vertices: number[]; edges: Pair[] } | null;
  ringed?: number;
}

function course(points: Pair[], [u, v]: Pair, radius: number): string {
  const [[x, y], [p, q]] = [points[u] ?? [0, 0], points[v] ?? [0, 0]];
  if (u === v) return `M${x} ${y}c${3 * radius} ${-3 * radius} ${3 * radius} ${3 * radius} 0 0`;
  const [dx, dy, length] = [p - x, q - y, Math.hypot(p - x, q - y)];
  const isInTheWay = ([a, b]: Pair): boolean => {
    const along = ((a - x) * dx + (b - y) * dy) / length;
    return (
      along > radius &&
      along < length - radius &&
      Math.abs((a - x) * dy - (b - y) * dx) < radius * length
    );
  };
  const bow =
    points.length <= MOST_BOWED && points.some(isInTheWay) ? (3 * radius) / length + 0.08 : 0;
  return `M${x} ${y}Q${(x + p) / 2 + bow * dy} ${(y + q) / 2 - bow * dx} ${p} ${q}`;
}

export function drawCanvas(
  graph: GraphState,
  { colours, conflicts = [], bold, ringed }: Highlights,
  held: number | undefined,
): void {
  const { labels, points, edges } = graph;
  const radius = Math.min(21, Math.max(4, 125 / Math.sqrt(labels.length)));
  const [clashing, strong, given] = [
    new Set(conflicts.map(edgeKey)),
    new Set(bold?.edges.map(edgeKey)),
    givens(graph),
  ];
  const lines = edges.map((edge) => {
    const key = edgeKey(edge);
    return svg("path", {
      d: course(points, edge, radius),
      "data-edge": key,
      class: classes({ conflict: clashing.has(key), bold: strong.has(key) }),
    });
  });
  const vertices = labels.map((label, vertex) => {
    const colour = colours[vertex] ?? 0;
    const flags = {
      bold: bold?.vertices.includes(vertex),
      ringed: vertex === ringed,
      given: given[vertex] !== 0,
    };
    return svg(
      "g",
      {
        transform: `translate(${points[vertex]}) scale(${radius / 20})`,
        class: classes({ [tint(colour)]: true, ...flags }),
        role: "button",
        tabindex: 0,
        "data-key": vertex,
        "aria-label": `vertex ${label}, ${colour ? `colour ${colour}` : "no colour"}`,
        "aria-pressed": String(vertex === held),
      },
      svg("circle", { r: 27, class: "halo" }),
      svg("circle", { r: 20 }),
      colour > 0 && svg("text", {}, String(colour)),
      svg(
        "text",
        { class: "label", x: 19, y: -21 },
        label.length > 14 ? `${label.slice(0, 13)}…` : label,
      ),
    );
  });
  fill(byId("canvas-marks"), ...lines, ...vertices);
}
