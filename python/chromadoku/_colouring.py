"""Colourings and independent sets: finding them, and checking them."""

from __future__ import annotations

import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

from . import _core
from ._certificates import Certificate
from ._graphs import Colour, Graph, GraphLike, Loops, Precolouring, precolour, prepared
from ._kinds import Problem, Settings, Weights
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
        for node, held in (self.colouring or {}).items():
            for colour in held if isinstance(held, list) else [held]:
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


@dataclass(frozen=True, kw_only=True)
class KindColouring(Colouring):
    """A colouring of another kind. For "multi" and "fractional", a node has a list of colours."""

    kind: str
    value: Any
    """What the kind makes least or greatest. For "fractional" it is a `Fraction`."""
    bound: Any
    """No colouring has a better value than this."""
    weights: list[Fraction] | None
    """For "fractional", the weight of each colour in turn."""
    loads: dict[Any, float] | None
    """What each colour's nodes weigh, for the kinds that make a timetable."""
    conflicts: list[tuple[Hashable, Hashable]]
    """For "clashes", the neighbours that share a colour."""
    reason: str | None
    """Why there is no colouring, if there is none."""
    _drawing: tuple[Settings, str] = field(repr=False, compare=False)

    @property
    def fraction(self) -> Fraction | None:
        """The value of a fractional colouring."""
        return self.value if isinstance(self.value, Fraction) else None

    def plot(self) -> Picture:
        """The coloured graph or matrix, or a bar for each colour of each node."""
        if self.colouring is None:
            raise ValueError("there is no colouring to draw")
        settings, assignment = self._drawing
        return Picture(_core.Kind(*settings).plot(self._graph._native, assignment))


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


def _colour_of_kind(
    problem: Problem,
    colours: tuple[Precolouring | None, Sequence[Start]],
    settings: tuple[str | None, str | None, int | None, int | None, int, bool],
    certificate: bool,
    limits: Limits,
) -> KindColouring:
    names, (precolouring, starts) = problem.names(), colours
    given = []
    for start in starts:
        earlier = start.colouring if isinstance(start, Colouring) else start
        if not isinstance(earlier, Mapping):
            raise ValueError("this kind starts only from a result or a dict that has a colouring")
        held = {at: own[0] for at, own in problem.lists(earlier) if own}
        given.append([held.get(at) for at in range(len(names))])
    text, assignment, proof, cautions = problem.kind.colour(
        problem.graph._native,
        (problem.lists(precolouring), given),
        settings,
        certificate,
        for_search(limits),
    )
    relay(cautions, stacklevel=3)
    found = json.loads(text)
    written, is_fraction = found["colouring"], "fraction" in found
    return KindColouring(
        **{
            key: found[key]
            for key in ("status", "colours", "lower_bound", "optimal", "witness", "nodes", "kind")
        },
        colouring=None if written is None else dict(zip(names, written, strict=True)),
        clique=[],
        clash=None,
        value=Fraction(found["fraction"]) if is_fraction else found["value"],
        bound=Fraction(found["bound_fraction"]) if is_fraction else found["bound"],
        weights=list(map(Fraction, found["weights"])) if is_fraction else None,
        loads={row["colour"]: row["load"] for row in found["loads"]} if "loads" in found else None,
        conflicts=[(names[u], names[v]) for u, v in found.get("conflicts", ())],
        reason=found.get("reason"),
        certificate=Certificate(proof) if proof else None,
        _graph=problem.graph,
        _of_edges=settings[5],
        _drawing=(problem.settings, assignment),
    )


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
    kind: str | None = None,
    capacity: float | None = None,
    weights: Weights = None,
    multigraph: bool = False,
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
    kind: "equitable", "clashes", "weighted", "sum", "multi", "total", "acyclic", "star", "columns",
        "rows", "fractional", "grundy" or "b". The result is then a `KindColouring`. Those for
        derivatives take a SciPy or NumPy matrix.
    capacity: the most that a colour's nodes may weigh.
    weights: those of the nodes, in place of the graph's own or its "weight" attribute.
    multigraph: count parallel edges, which with `edges` are named (u, v, 0), (u, v, 1) and so on.

    Without `time_limit` or `iterations` a search stops after ten seconds, and returns its best
    colouring with `optimal` false. `time_limit=None` searches until there is a proof.

    >>> best = colour("petersen")
    >>> best.colours, best.optimal
    (3, True)
    >>> bool(colour("petersen", colours=2))
    False
    >>> colour("cycle:5", kind="fractional").value
    Fraction(5, 2)
    """
    settings = (method or None, order or None, colours, iterations, seed, edges)
    starts = [] if start is None else start if isinstance(start, list | tuple) else [start]
    if kind or capacity is not None or (multigraph and edges):
        problem = Problem(graph, (kind or "chromatic", capacity, multigraph, edges), weights, loops)
        return _colour_of_kind(problem, (precolouring, starts), settings, certificate, limits)
    ready = prepared(graph, loops, "find")
    numbering = precolour(ready, precolouring, graph)
    if edges:
        numbering, cautions = ready._native.numbering([], [], edges=True)
        relay(cautions, stacklevel=2)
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
    faults: tuple[str, ...] = field(default=(), repr=False)
    """What else is wrong for its kind, in sentences."""
    value: Any = field(default=None, repr=False)
    """What its kind makes least or greatest."""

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
            faults=tuple(found.get("faults", ())),
            value=Fraction(found["fraction"]) if "fraction" in found else found.get("value"),
        )


def verify_colouring(
    graph: GraphLike,
    colouring: Precolouring,
    *,
    precolouring: Precolouring | None = None,
    loops: Loops = None,
    kind: str | None = None,
    colours: int | None = None,
    capacity: float | None = None,
    weights: Weights = None,
    shares: Sequence[Fraction | int | str] = (),
    edges: bool = False,
    multigraph: bool = False,
) -> Verification:
    """Check that every node has a colour, and that each class is an independent set.

    A colour is a number from 0 or from 1, or a name such as "red". None is no colour.

    kind, colours, capacity, weights, edges, multigraph: as for `colour`.
    shares: for "fractional", the weight of each colour from 1.

    >>> verify_colouring("path:3", {0: 1, 1: 2, 2: 2}).conflicts
    [(1, 2)]
    """
    if kind or edges or colours is not None or capacity is not None:
        problem = Problem(graph, (kind or "chromatic", capacity, multigraph, edges), weights, loops)
        lists, sets = problem.lists(precolouring), problem.lists(colouring)
        weighted = [(colour, str(share)) for colour, share in enumerate(shares, 1)]
        text, cautions = problem.kind.verify(problem.graph._native, lists, sets, weighted, colours)
        relay(cautions, stacklevel=2)
        return Verification._of(text, problem.names())
    ready = prepared(graph, loops, "find")
    numbering = ready._numbering(precolouring, colouring)  # type: ignore[arg-type]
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
