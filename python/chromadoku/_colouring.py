"""Colourings and independent sets: finding them, and checking them."""

from __future__ import annotations

import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._graphs import Graph, GraphLike, Loops, Precolouring, prepared
from ._limits import Limits, within_usual_time
from ._pictures import Drawable, Picture

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Colouring(Drawable):
    """A proper colouring and how far from the best it can be, or a proof that there is none.

    It is false in the second case, where `colours` and `colouring` are None.
    """

    status: Literal["solved", "unsolvable"]
    colours: int | None
    """The highest colour used."""
    colouring: dict[Hashable, int] | None
    """The colour of each node, or of each edge, from 1."""
    lower_bound: int | None
    """No colouring does with fewer colours. It is None if no number would do."""
    optimal: bool
    """Whether `colours` meets `lower_bound`."""
    witness: str
    """The argument that proves `lower_bound`, such as "clique"."""
    clique: list[Hashable]
    """The largest clique that was found."""
    clash: tuple[Hashable, ...] | None
    """Two neighbours that are held to one colour, or twice a node that has a loop."""
    nodes: int = field(compare=False)
    """The nodes or moves of the search."""
    _graph: Graph = field(repr=False, compare=False)
    _of_edges: bool = field(repr=False)

    def __bool__(self) -> bool:
        return self.colouring is not None

    @property
    def classes(self) -> dict[int, list[Hashable]]:
        """What has each colour, by rising colour."""
        classes: dict[int, list[Hashable]] = {}
        for node, colour in (self.colouring or {}).items():
            classes.setdefault(colour, []).append(node)
        return dict(sorted(classes.items()))

    @property
    def colors(self) -> int | None:
        """The same as `colours`."""
        return self.colours

    @property
    def coloring(self) -> dict[Hashable, int] | None:
        """The same as `colouring`."""
        return self.colouring

    def plot(self) -> Picture:
        """The coloured graph."""
        if self.colouring is None:
            raise ValueError("there is no colouring to draw")
        if self._of_edges:
            return Picture(self._graph._native.plot_edges(list(self.colouring.values())))
        return self._graph.plot(self.colouring)


def colour(
    graph: GraphLike,
    *,
    method: str | None = None,
    order: str | None = None,
    colours: int | None = None,
    precolouring: Precolouring | None = None,
    edges: bool = False,
    iterations: int | None = None,
    seed: int = 0,
    loops: Loops = None,
    **limits: Unpack[Limits],
) -> Colouring:
    """Colour the nodes, or the `edges`, with as few colours as the method can find.

    method: "auto", "greedy", "dsatur", "rlf", "backtracking", "sat", "local-search", "tabucol",
        "partialcol" or "head". The default is "auto", or "greedy" if there is an `order`.
    order: for greedy colouring, such as "largest-first", "smallest-last" or "random".
    colours: only decide whether so many are enough.
    precolouring: a colour, or a list of allowed colours, for some nodes.
    iterations: stop a search after so many nodes or moves, so that it repeats exactly.
    loops: "keep" makes a loop rule out every colouring. By default it is dropped, with a warning.

    Without `time_limit` or `iterations` a search stops after ten seconds, and returns its best
    colouring with `optimal` false. `time_limit=None` searches until there is a proof.

    >>> best = colour("petersen")
    >>> best.colours, best.optimal
    (3, True)
    >>> bool(colour("petersen", colours=2))
    False
    """
    method = method or ("greedy" if order else "auto")
    if order and method != "greedy":
        raise ValueError(f"an order is for the greedy method, not {method}")
    ready = prepared(graph, precolouring, loops, "drop")
    if edges and ready._native.is_precoloured():
        raise ValueError("an edge colouring has no place for the vertices' colours")
    if iterations is None and method not in ("greedy", "dsatur", "rlf"):
        limits = within_usual_time(limits)
    settings = (method, order or "natural", colours, iterations, seed, edges)
    ((status, found),) = json.loads(ready._native.colour(settings, _core.Limits(**limits))).items()
    by_edge = edges and found["witness"] != "loop"
    names: Sequence[Hashable] = ready.edges if by_edge else ready.nodes
    return Colouring(
        status=status,
        colours=found.get("colours"),
        colouring=dict(zip(names, found["colouring"], strict=True)) if "colours" in found else None,
        lower_bound=found["lower_bound"],
        optimal=found.get("optimal", False),
        witness=found["witness"],
        clique=[names[vertex] for vertex in found["clique"]],
        clash=tuple(names[vertex] for vertex in found.get("clash") or ()) or None,
        nodes=found["nodes"],
        _graph=ready,
        _of_edges=edges,
    )


@dataclass(frozen=True, kw_only=True)
class Verification:
    """What is right and wrong with a colouring or a grid. It is true if that is `valid`."""

    valid: bool
    classes: dict[int, list[Hashable]]
    """The nodes or cells of each colour or digit. Each must be an independent set."""
    conflicts: list[tuple[Hashable, Hashable]]
    """The neighbours that share a colour."""
    uncoloured: list[Hashable]
    """The nodes with no colour, or the blank cells."""
    off_list: list[Hashable]
    """The nodes that break the precolouring, or the cells that change a given."""

    def __bool__(self) -> bool:
        return self.valid

    @classmethod
    def _of(cls, text: str, names: Sequence[Hashable]) -> Verification:
        found = json.loads(text)
        return cls(
            valid=found["valid"],
            classes={c["colour"]: [names[v] for v in c["vertices"]] for c in found["classes"]},
            conflicts=[(names[u], names[v]) for u, v in found["conflicts"]],
            uncoloured=[names[vertex] for vertex in found["uncoloured"]],
            off_list=[names[vertex] for vertex in found["off_list"]],
        )


def verify_colouring(
    graph: GraphLike,
    colouring: Mapping[Any, int],
    *,
    precolouring: Precolouring | None = None,
    loops: Loops = None,
) -> Verification:
    """Check that every node has a colour from 1, and that each class is an independent set.

    >>> verify_colouring("path:3", {0: 1, 1: 2, 2: 2}).conflicts
    [(1, 2)]
    """
    ready = prepared(graph, precolouring, loops, "drop")
    return Verification._of(ready._native.verify(ready._colours(colouring)), ready.nodes)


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
    graph: GraphLike, *, seed: int = 0, loops: Loops = None, **limits: Unpack[Limits]
) -> IndependentSet:
    """A largest independent set, or the largest found in the time, which is ten seconds by default.

    >>> independent_set("queen:8x8").size
    8
    """
    ready = prepared(graph, None, loops, "drop")
    spend = _core.Limits(**within_usual_time(limits))
    found = json.loads(ready._native.independent_set(seed, spend))
    return IndependentSet(
        size=found["size"],
        vertices=[ready._nodes[vertex] for vertex in found["vertices"]],
        upper_bound=found["upper_bound"],
        optimal=found["optimal"],
        nodes=found["nodes"],
        _graph=ready,
    )
