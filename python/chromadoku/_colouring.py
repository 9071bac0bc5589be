"""Colourings and independent sets: finding them, and checking them."""

from __future__ import annotations

import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from ._certificates import Certificate
from ._graphs import Colour, Graph, GraphLike, Loops, Precolouring, precolour, prepared
from ._limits import Limits, for_search
from ._pictures import Drawable, Picture
from ._warnings import relay

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Colouring(Drawable):
    """A proper colouring and how far from the best it can be, or a proof that there is none.

    It is false in the second case, where `colours` and `colouring` are None.
    """

    status: Literal["solved", "unsolvable"]
    colours: int | None
    """The number of colours, up to the highest that is used."""
    colouring: dict[Hashable, Any] | None
    """The colour of each node, or of each edge: from 1, or as the precolouring writes them."""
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
    stopped_early: str | None = field(default=None, repr=False, compare=False)
    """Why a search dropped out with time to spare, such as a formula too large for the memory."""
    certificate: Certificate | None = field(default=None, repr=False, compare=False)
    """The proof for `check`, if one was asked for."""
    _graph: Graph = field(repr=False, compare=False)
    _of_edges: bool = field(repr=False)

    def __bool__(self) -> bool:
        return self.colouring is not None

    @property
    def classes(self) -> dict[Any, list[Hashable]]:
        """What has each colour: names first, and then by rising number."""
        classes: dict[Any, list[Hashable]] = {}
        for node, colour in (self.colouring or {}).items():
            classes.setdefault(colour, []).append(node)
        return dict(sorted(classes.items(), key=lambda item: (isinstance(item[0], int), item[0])))

    @property
    def colors(self) -> int | None:
        """The same as `colours`."""
        return self.colours

    @property
    def coloring(self) -> dict[Hashable, Any] | None:
        """The same as `colouring`."""
        return self.colouring

    def plot(self) -> Picture:
        """The coloured graph."""
        if self.colouring is None:
            raise ValueError("there is no colouring to draw")
        if self._of_edges:
            return Picture(self._graph._native.plot_edges(list(self.colouring.values())))
        return self._graph.plot(self.colouring)


Start: TypeAlias = Colouring | Certificate | Mapping[Any, Colour] | str | PathLike[str]


def _given(start: Start, graph: Graph, edges: bool) -> str | list[Colour | None] | Path:
    """A start as the library takes it: a certificate's JSON, a list of colours, or a file."""
    if isinstance(start, Colouring):
        found = start.certificate or start.colouring
        if found is None:
            raise ValueError("cannot start from a result that has no colouring and no certificate")
        start = found
    if isinstance(start, Certificate):
        return start.to_json()
    if not isinstance(start, Mapping):
        return Path(start)
    if edges:
        return [start.get((u, v), start.get((v, u))) for u, v in graph.edges]
    colours = dict(zip(graph._vertices(start), start.values(), strict=True))
    return [colours.get(vertex) for vertex in range(len(graph.nodes))]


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
    certificate: bool = False,
    start: Start | list[Start] | tuple[Start, ...] | None = None,
    **limits: Unpack[Limits],
) -> Colouring:
    """Colour the nodes, or the `edges`, with as few colours as the method can find.

    method: "auto", "greedy", "dsatur", "rlf", "backtracking", "sat", "local-search", "tabucol",
        "partialcol", "head" or "reweighting". The default is "auto", or "greedy" with an `order`.
    order: for greedy colouring, such as "largest-first", "smallest-last" or "random".
    colours: only decide whether so many are enough.
    precolouring: a colour, or a list of allowed colours, for some nodes. Colours may count from
        0 or have names such as "red", and the result then has the same.
    iterations: stop a search after so many nodes or moves, so that it repeats exactly.
    loops: "keep" makes a loop rule out every colouring. By default it is dropped, with a warning.
    certificate: also give a proof that `check` can verify. `lower_bound` is then what it proves.
    start: go on from an earlier result, colouring, certificate or file, or the best of a list of
        them. Each is checked. Only a certificate carries its lower bound over.

    Without `time_limit` or `iterations` a search stops after ten seconds, and returns its best
    colouring with `optimal` false. `time_limit=None` searches until there is a proof.

    >>> best = colour("petersen")
    >>> best.colours, best.optimal
    (3, True)
    >>> bool(colour("petersen", colours=2))
    False
    """
    ready = prepared(graph, loops, "find")
    numbering = precolour(ready, precolouring, graph)
    if edges:
        numbering, cautions = ready._native.numbering([], [], edges=True)
        relay(cautions, stacklevel=2)
    settings = (method or None, order or None, colours, iterations, seed, edges)
    starts = [] if start is None else start if isinstance(start, list | tuple) else [start]
    given = [_given(each, ready, edges) for each in starts]
    text, by_edge, stopped, proof, cautions = ready._native.colour(
        numbering, settings, certificate, given, for_search(limits)
    )
    relay(cautions, stacklevel=2)
    found = json.loads(text)
    names: Sequence[Hashable] = ready.edges if by_edge else ready.nodes
    written = found["colouring"]
    return Colouring(
        status=found["status"],
        colours=found["colours"],
        colouring=None if written is None else dict(zip(names, written, strict=True)),
        lower_bound=found["lower_bound"],
        optimal=found["optimal"],
        witness=found["witness"],
        clique=[names[vertex] for vertex in found["clique"]],
        clash=found["clash"] and tuple(names[vertex] for vertex in found["clash"]),
        nodes=found["nodes"],
        stopped_early=stopped,
        certificate=Certificate(proof) if proof else None,
        _graph=ready,
        _of_edges=edges,
    )


@dataclass(frozen=True, kw_only=True)
class Verification:
    """What is right and wrong with a colouring or a grid. It is true if that is `valid`."""

    valid: bool
    classes: dict[Any, list[Hashable]]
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
        colours = [each["colour"] for each in found["classes"]]
        members = [[names[v] for v in each["vertices"]] for each in found["classes"]]
        return cls(
            valid=found["valid"],
            classes=dict(zip(colours, members, strict=True)),
            conflicts=[(names[u], names[v]) for u, v in found["conflicts"]],
            uncoloured=[names[vertex] for vertex in found["uncoloured"]],
            off_list=[names[vertex] for vertex in found["off_list"]],
        )


def verify_colouring(
    graph: GraphLike,
    colouring: Mapping[Any, Colour | None],
    *,
    precolouring: Precolouring | None = None,
    loops: Loops = None,
) -> Verification:
    """Check that every node has a colour, and that each class is an independent set.

    A colour is a number from 0 or from 1, or a name such as "red". None is no colour.

    >>> verify_colouring("path:3", {0: 1, 1: 2, 2: 2}).conflicts
    [(1, 2)]
    """
    ready = prepared(graph, loops, "find")
    numbering = ready._numbering(precolouring, colouring)
    return Verification._of(ready._native.verify(numbering), ready.nodes)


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
    ready = prepared(graph, loops, "find")
    found = json.loads(ready._native.independent_set(seed, for_search(limits)))
    return IndependentSet(
        size=found["size"],
        vertices=[ready._nodes[vertex] for vertex in found["vertices"]],
        upper_bound=found["upper_bound"],
        optimal=found["optimal"],
        nodes=found["nodes"],
        _graph=ready,
    )
