"""Independent sets: finding them, and checking them."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from ._graphs import Graph, GraphLike, Loops, prepared
from ._limits import Limits, for_search
from ._pictures import Drawable, Picture

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class IndependentSet(Drawable):
    """Nodes of which no two are joined. No such set is larger than `upper_bound`."""

    size: int
    vertices: list[Hashable]
    upper_bound: int
    optimal: bool
    nodes: int = field(compare=False)
    """The nodes of the search tree."""
    _graph: Graph = field(repr=False, compare=False)

    def plot(self) -> Picture:
        """The graph with the set picked out."""
        return Picture(self._graph._native.plot_set(self._graph._vertices(self.vertices)))


def independent_set(
    graph: GraphLike,
    *,
    target: int | None = None,
    seed: int = 0,
    loops: Loops = None,
    **limits: Unpack[Limits],
) -> IndependentSet:
    """A largest independent set, or the largest found in the time, which is ten seconds by default.

    With a `target`, it stops once `size` reaches that, or `upper_bound` falls below it.

    >>> independent_set("queen:8x8").size
    8
    """
    ready = prepared(graph, loops, "find")
    found = json.loads(ready._native.independent_set(seed, target, for_search(limits)))
    return IndependentSet(
        size=found["size"],
        vertices=[ready._nodes[vertex] for vertex in found["vertices"]],
        upper_bound=found["upper_bound"],
        optimal=found["optimal"],
        nodes=found["nodes"],
        _graph=ready,
    )


def edge_among(
    graph: GraphLike, nodes: Iterable[Hashable], *, loops: Loops = None
) -> tuple[Hashable, Hashable] | None:
    """An edge that joins two of the nodes, or None if they are an independent set.

    >>> edge_among("cycle:6", [0, 2, 4]), edge_among("cycle:6", [0, 2, 3])
    (None, (2, 3))
    """
    ready = prepared(graph, loops, "find")
    edge = ready._native.edge_among(sorted(set(ready._vertices(nodes))))
    return edge and (ready._nodes[edge[0]], ready._nodes[edge[1]])
