"""Colourings: finding them, and checking them."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, overload

from . import _core
from ._certificates import Certificate
from ._graphs import Colour, Graph, GraphLike, Loops, Precolouring, precolour, prepared

# Release 0.1 pickled this class under the name of this module.
from ._independent import IndependentSet as IndependentSet
from ._kinds import Problem, Settings, Weights
from ._limits import Limits, for_search
from ._many import Many, one_or_many
from ._pictures import Drawable, Picture
from ._puzzles import Puzzle
from ._results import Results, frame
from ._trace import Trace, TraceStep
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
    steps: Trace | None = field(default=None, repr=False, compare=False)
    """The working, if it was asked for."""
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

    def to_frame(self) -> Any:
        """A `pandas.DataFrame` with a row for each "vertex", or edge, and its "colour"."""
        return frame(
            {"vertex": key, "colour": held} for key, held in (self.colouring or {}).items()
        )

    def to_networkx(self, graph: Any = None, attribute: str = "colour") -> Any:
        """A networkx `graph`, or a new one, with the colours as an attribute of nodes or edges."""
        if self.colouring is None:
            raise ValueError("there is no colouring to set")
        graph = self._graph.to_networkx() if graph is None else graph
        for key, held in self.colouring.items():
            if not self._of_edges and key in graph:
                graph.nodes[key][attribute] = held
            elif isinstance(key, tuple) and len(key) > 1 and graph.has_edge(*key[:2]):
                graph.edges[(*key, 0)[: 2 + graph.is_multigraph()]][attribute] = held
            else:
                raise ValueError(f"the graph has no vertex or edge {key!r}")
        return graph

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
    settings: _core._Settings,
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
    relay(cautions)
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


def _colouring(native: _core._Found | None, graph: Graph, edges: bool) -> Colouring:
    assert native is not None
    text, by_edge, stopped, proof, forms = native
    found = json.loads(text)
    names: Sequence[Hashable] = graph.edges if by_edge else graph._nodes
    written = found["colouring"]
    steps = [
        TraceStep(**{**step, "vertex": names[step["vertex"]]}) for step in found.get("steps", ())
    ]
    return Colouring(
        **{
            key: found[key]
            for key in ("status", "colours", "lower_bound", "optimal", "witness", "nodes")
        },
        colouring=None if written is None else dict(zip(names, written, strict=True)),
        clique=[names[vertex] for vertex in found["clique"]],
        clash=found["clash"] and tuple(names[vertex] for vertex in found["clash"]),
        stopped_early=stopped,
        certificate=Certificate(proof) if proof else None,
        steps=Trace(steps, forms, graph) if forms else None,
        _graph=graph,
        _of_edges=edges,
    )


@overload
def colour(
    graph: list[str] | list[Graph] | Iterator[Graph], **options: Any
) -> Results[Colouring]: ...
@overload
def colour(graph: GraphLike, **options: Any) -> Colouring: ...
def colour(  # type: ignore[misc]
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
    sequence: Iterable[Hashable] | None = None,
    steps: bool = False,
    **limits: Unpack[Limits],
) -> Colouring | Results[Colouring]:
    """Colour the nodes, or the `edges`, with as few colours as the method can find.

    A list or an iterator of graphs gives `Results`. They are coloured side by side, unless there
    is a kind, a precolouring, a sequence, steps or a start: then each has all threads in turn.
    An empty one is no batch, but the graph with no edge.

    method: "auto", "greedy", "dsatur", "rlf", "backtracking", "sat", "local-search", "tabucol",
        "partialcol", "head" or "reweighting". The default is "auto", or "greedy" with an `order`.
    order: for greedy colouring, such as "largest-first", "smallest-last" or "random".
    sequence: your own order of the nodes, for greedy colouring.
    steps: keep the `Trace` of "greedy", "dsatur", "rlf" or "backtracking". The default is then
        "dsatur", or "backtracking" for a puzzle or a number of `colours`.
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
    settings = (method or None, order or None, colours, iterations, seed, edges, steps)
    starts = [] if start is None else start if isinstance(start, list | tuple) else [start]
    if kind == "chromatic" and (steps or sequence is not None):
        kind = None
    is_kind = bool(kind) or capacity is not None or (multigraph and edges)
    if weights is not None and not is_kind:
        raise ValueError("weights are for a kind or a capacity")
    own_order = None if sequence is None else list(sequence)

    def one(graph: GraphLike) -> Colouring:
        if is_kind:
            problem = Problem(
                graph, (kind or "chromatic", capacity, multigraph, edges), weights, loops
            )
            asked: _core._Settings = (*settings, None if own_order is None else [])
            return _colour_of_kind(problem, (precolouring, starts), asked, certificate, limits)
        ready = prepared(graph, loops, "find")
        numbering = precolour(ready, precolouring, graph)
        if steps and isinstance(graph, Puzzle) and not precolouring:
            ready._native = graph._native.as_graph()
        if edges:
            numbering, cautions = ready._native.numbering([], [], edges=True)
            relay(cautions)
        given = [_given(each, ready, edges) for each in starts]
        asked = (*settings, None if own_order is None else ready._vertices(own_order))
        found, cautions = _core.colour(
            ready._native, numbering, asked, certificate, given, for_search(limits)
        )
        relay(cautions)
        return _colouring(found, ready, edges)

    graph, batch = one_or_many(graph)
    if batch is None:
        return one(graph)
    if is_kind or steps or precolouring or starts or own_order is not None:
        return Results._of(list(map(one, batch)))
    many = Many(batch, loops, "find")
    found, cautions = _core.colour_many(
        many.items, (*settings, None), certificate, loops, for_search(limits)
    )
    relay(cautions)
    return Results(len(batch), lambda at: _colouring(found.get(at), many.graph(at), edges))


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


def _by_name(colouring: Any, names: Sequence[Hashable]) -> Precolouring:
    if isinstance(colouring, PathLike):
        return colouring
    if hasattr(colouring, "keys"):
        return dict(colouring)
    if len(colours := list(colouring)) != len(names):
        raise ValueError(f"{len(colours)} colours were given for {len(names)} vertices")
    return dict(zip(names, colours, strict=True))


def verify_colouring(
    graph: GraphLike,
    colouring: Precolouring | Iterable[Colour | None],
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
    They come in a dict, in the order of the nodes, or in the file that a `pathlib.Path` names.

    kind, colours, capacity, weights, edges, multigraph: as for `colour`.
    shares: for "fractional", the weight of each colour from 1, as in the `weights` of a result.

    >>> verify_colouring("path:3", {0: 1, 1: 2, 2: 2}).conflicts
    [(1, 2)]
    """
    if kind or edges or colours is not None or capacity is not None:
        problem = Problem(graph, (kind or "chromatic", capacity, multigraph, edges), weights, loops)
        lists, sets = (
            problem.lists(precolouring),
            problem.lists(_by_name(colouring, problem.names())),
        )
        weighted = [(colour, str(share)) for colour, share in enumerate(shares, 1)]
        text, cautions = problem.kind.verify(problem.graph._native, lists, sets, weighted, colours)
        relay(cautions)
        return Verification._of(text, problem.names())
    if weights is not None or shares:
        raise ValueError("weights and shares are for a kind or a capacity")
    ready = prepared(graph, loops, "find")
    numbering = ready._numbering(precolouring, _by_name(colouring, ready._nodes))
    return Verification._of(ready._native.verify(numbering), ready.nodes)
