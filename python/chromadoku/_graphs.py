"""Graphs, the forms in which they are accepted, and their invariants."""

from __future__ import annotations

import json
import re
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import starmap
from os import PathLike, fspath
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Union

from . import _core, _foreign
from ._files import File, opened
from ._limits import Limits
from ._pictures import Drawable, Picture
from ._puzzles import Box, Puzzle, PuzzleLike, Regions, Variants
from ._warnings import DirectedWarning, relay, warn

if TYPE_CHECKING:
    from typing_extensions import Unpack

GraphLike: TypeAlias = Union["Graph", Puzzle, str, bytes, PathLike[str], Iterable[Any]]
"""Anything from which a `Graph` can be made."""
Colour: TypeAlias = int | str
"""A number from 0 or from 1, or a name such as "red"."""
Precolouring: TypeAlias = Mapping[Any, Colour | Iterable[Colour] | None] | PathLike[str]
"""A colour or a list of them for some nodes, or a `pathlib.Path` to a file of those."""
Loops: TypeAlias = Literal["keep", "drop"] | None
Aim: TypeAlias = Literal["find", "count"]

_INTEGER = re.compile(r"0|-?[1-9][0-9]{0,30}")


class Graph(Drawable):
    """An undirected graph whose nodes are any hashable values. Every function makes one from:

    - a networkx graph, a list of edges, or a dict from each node to its neighbours;
    - an igraph graph, whose nodes are its names or indices, or a rustworkx graph, with its indices;
    - a square NumPy, SciPy or pandas adjacency matrix;
    - a NumPy array with an edge in each row, or a pandas table with "source" and "target";
    - a name like "petersen" or "gnp:100,0.5" (drawn with `seed`), or text such as graph6;
    - a `pathlib.Path` to a file that holds one graph;
    - a `Puzzle`, which stands for its board's graph with the givens as a precolouring.

    >>> Graph([("a", "b"), ("b", "c")]).nodes
    ['a', 'b', 'c']
    """

    __slots__ = ("_native", "_nodes", "name")
    _native: _core.Graph
    _nodes: Sequence[Hashable]
    name: str | None

    def __init__(self, graph: GraphLike, *, seed: int = 0) -> None:
        if isinstance(graph, PathLike):
            graph = only(read_graphs(graph), fspath(graph))
        if isinstance(graph, Graph):
            self._native, self._nodes, self.name = graph._native, graph._nodes, graph.name
        elif isinstance(graph, Puzzle):
            self._adopt(graph._native.graph(), None, [])
        elif isinstance(graph, str | bytes):
            self._adopt(
                *_core.Graph.parse(graph if isinstance(graph, str) else graph.decode(), seed)
            )
        elif _foreign.is_adjacency(graph):
            self._adopt_matrix(graph)
        else:
            self._nodes, edges = _foreign.nodes_and_edges(graph)
            has_arcs = isinstance(graph, dict) or _foreign.is_directed(graph)
            self._native = _core.Graph.from_edges(_labels(self._nodes), edges, has_arcs)
            name = getattr(graph, "name", None)
            self.name = name if name and isinstance(name, str) else None

    def _adopt_matrix(self, matrix: Any) -> None:
        is_table = _foreign.library_of(matrix) == "pandas"
        size, self.name = matrix.shape[0], None
        entries = _foreign.entries(matrix.to_numpy() if is_table else matrix)
        self._native, is_symmetric = _core.Graph.from_matrix(size, *entries)
        self._nodes = matrix.index.tolist() if is_table else range(size)
        if is_table:
            self._native = _core.Graph.from_edges(_labels(self._nodes), self._native.edges(), True)
        if not is_symmetric:
            message = "the matrix is not symmetric, and is read as undirected"
            warn(message, DirectedWarning)

    def _adopt(
        self, native: _core.Graph, name: str | None, cautions: list[tuple[str, str]]
    ) -> Graph:
        relay(cautions)
        labels = native.labels()
        numbered = all(map(_INTEGER.fullmatch, labels))
        self._native, self.name = native, name
        self._nodes = list(map(int, labels)) if numbered else labels
        return self

    @property
    def nodes(self) -> list[Hashable]:
        """The nodes, in order."""
        return list(self._nodes)

    @property
    def edges(self) -> list[tuple[Hashable, Hashable]]:
        """The edges, and then any loops."""
        return [(self._nodes[u], self._nodes[v]) for u, v in self._native.edges()]

    def number_of_nodes(self) -> int:
        """The number of nodes."""
        return len(self._nodes)

    def number_of_edges(self) -> int:
        """The number of edges, loops included."""
        return self._native.edge_count() + len(self._native.loops())

    def to_networkx(self) -> Any:
        """The same graph as a `networkx.Graph`, without its precolouring."""
        import networkx

        graph = networkx.Graph()
        graph.add_nodes_from(self._nodes)
        graph.add_edges_from(self.edges)
        return graph

    def to_text(self, format: str = "graph6", *, colours: int | None = None) -> str:
        """The graph in a format of the command's `graph --to`, such as "graph6" or "dimacs".

        "cnf" asks whether so many `colours` are enough. It warns of whatever a format cannot hold.
        """
        text, losses = self._native.write(format, colours)
        relay(losses)
        return text.decode().removesuffix("\n")

    def save(
        self, path: str | PathLike[str], format: str | None = None, *, colours: int | None = None
    ) -> None:
        """Write a file as `to_text` does, whole or not at all. Its name can tell the format."""
        relay(self._native.save(path, format, colours))

    def plot(self, colouring: Mapping[Any, Colour | None] | None = None) -> Picture:
        """The graph under a colouring, or else under its precolouring."""
        if colouring is None:
            colours = self._native.fixed()
        else:
            colours = self._numbering(None, colouring).colouring()
        return Picture(self._native.plot(colours if any(colours) else None))

    def _vertices(self, nodes: Iterable[Hashable]) -> list[int]:
        vertex = {node: index for index, node in enumerate(self._nodes)}
        try:
            return [vertex[node] for node in nodes]
        except KeyError as missing:
            raise ValueError(f"the graph has no vertex {missing}") from None

    def _read(self, colours: Precolouring | None, is_whole: bool) -> Mapping[Any, Any] | None:
        if not isinstance(colours, PathLike):
            return colours
        text, cautions = _core.read_colours(self._native, colours, is_whole)
        relay(cautions)
        return {self._nodes[vertex]: held for vertex, held in json.loads(text)}

    def _numbering(
        self, precolouring: Precolouring | None, colouring: Precolouring | None
    ) -> _core.Numbering:
        """The colours of both and of the graph's own lists, numbered from 1."""
        precolouring, colouring = self._read(precolouring, False), self._read(colouring, True)
        lists = []
        colours: list[Any] = []
        if precolouring:
            for vertex, held in zip(
                self._vertices(precolouring), precolouring.values(), strict=True
            ):
                if isinstance(held, bytes):
                    raise TypeError(f"a colour is an int or a str, not {held!r}")
                if held is not None:
                    one = isinstance(held, str) or not isinstance(held, Iterable)
                    lists.append((vertex, _foreign.listed(held, one)))
        if colouring is not None:
            given = dict(zip(self._vertices(colouring), colouring.values(), strict=True))
            colours = [given.get(vertex) for vertex in range(len(self._nodes))]
        numbering, cautions = self._native.numbering(lists, colours, edges=False)
        relay(cautions)
        return numbering

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Graph):
            return NotImplemented
        return self.nodes == other.nodes and self._native == other._native

    def __repr__(self) -> str:
        return f"<Graph with {self.number_of_nodes()} nodes and {self.number_of_edges()} edges>"


def only(graphs: list[Graph], file: str) -> Graph:
    if len(graphs) > 1:
        raise ValueError(f"{file}: expected one graph, but found more; read_graphs gives them all")
    return graphs[0]


def _labels(nodes: Sequence[Hashable]) -> list[str]:
    """Distinct names for pictures and messages, even where nodes such as 1 and "1" print alike."""
    labels = list(map(str, nodes))
    if len(set(labels)) == len(labels):
        return labels
    return [f"{label} ({index})" for index, label in enumerate(labels)]


def prepared(graph: GraphLike, loops: Loops, aim: Aim) -> Graph:
    """The graph to compute on, with its loops treated as told, or else as suits the `aim`."""
    ready = Graph(graph)
    if loops not in (None, "keep", "drop"):
        raise ValueError(f"loops is 'keep' or 'drop', not {loops!r}")
    if looped := ready._native.loops():
        ready._native, cautions = ready._native.treat_loops(
            loops, aim, repr(ready._nodes[looped[0]])
        )
        relay(cautions)
    return ready


def precolour(
    ready: Graph, precolouring: Precolouring | None, source: GraphLike
) -> _core.Numbering:
    """Hold a graph that was `prepared` from `source` to a precolouring."""
    if precolouring and isinstance(source, Puzzle):
        ready._native = source._native.as_graph()
    numbering = ready._numbering(precolouring, None)
    if precolouring:
        ready._native = ready._native.precoloured(numbering)
    return numbering


def iter_graphs(
    source: File,
    *,
    format: str | None = None,
    columns: Sequence[str] = (),
    label: str | None = None,
    encoding: str | None = None,
    seed: int = 0,
) -> Iterator[Graph]:
    """The graphs of a file, an open pipe or a name like "connected:9", as they are asked for.

    A bad graph raises ValueError, and the iterator can go on where the format allows.
    The rest is as for `read_graphs`.

    >>> next(iter_graphs("connected:12"))
    <Graph with 12 nodes and 11 edges>
    """
    named = _core.GraphReader.named(source, seed) if isinstance(source, str) else None
    return _graphs(named or _reader(source, format, columns, label, encoding))


def _reader(
    file: File, format: str | None, columns: Sequence[str], label: str | None, encoding: str | None
) -> _core.GraphReader:
    columns = columns.split(",") if isinstance(columns, str) else columns
    return _core.GraphReader(opened(file, encoding), format, columns, label, encoding)


def _graphs(reader: _core.GraphReader) -> Iterator[Graph]:
    return starmap(adopted, iter(reader.next, None))


def adopted(native: _core.Graph, name: str | None, cautions: list[tuple[str, str]]) -> Graph:
    """A graph that the library made."""
    return Graph.__new__(Graph)._adopt(native, name, cautions)


def read_graphs(
    path: File,
    *,
    format: str | None = None,
    columns: Sequence[str] = (),
    label: str | None = None,
    encoding: str | None = None,
) -> list[Graph]:
    """The graphs of a file. `format`, such as "metis", is as for the command's `--from`.

    columns: the headings to read in a table: two ends, or a student and then exams.
    label: the attribute that names the nodes in GraphML, GML, GEXF, DOT or JSON.
    encoding: such as "windows-1252", for a file that is not UTF-8.
    """
    return list(_graphs(_reader(path, format, columns, label, encoding)))


def named_graphs(name: str, *, seed: int = 0, **limits: Unpack[Limits]) -> list[Graph]:
    """The graphs that a name stands for, such as "connected:6", "trees:9" or "cycle:3..12".

    >>> len(named_graphs("connected:1..5"))
    31
    """
    records = _core.Graph.named(name, seed, _core.Limits(**limits))
    if records is None:
        return [Graph(name)]
    return list(starmap(adopted, records))


def is_one_graph(graphs: object) -> bool:
    """Whether an argument that may hold many graphs is a single one."""
    return (
        isinstance(graphs, str | bytes | Graph | Puzzle) or _foreign.library_of(graphs) is not None
    )


def sudoku_graph(
    board: int | PuzzleLike = 9, *, box: Box = None, variant: Variants = (), regions: Regions = None
) -> Graph:
    """The graph that joins the cells that must differ, with nodes named like "r4c9".

    `board` is the side, or a puzzle whose givens become the precolouring.
    The rest is as for `Puzzle`.

    >>> sudoku_graph(9)
    <Graph with 81 nodes and 810 edges>
    """
    puzzle = f"sudoku:{board}" if isinstance(board, int) else board
    return Graph(Puzzle(puzzle, box=box, variant=variant, regions=regions))


@dataclass(frozen=True, kw_only=True)
class Info:
    """The basic invariants of a graph. Loops count towards nothing but `loops`."""

    vertices: int
    edges: int
    loops: int
    min_degree: int
    max_degree: int
    mean_degree: float
    density: float
    components: int


def info(graph: GraphLike) -> Info:
    """The size, degrees and components of a graph."""
    return Info(**json.loads(Graph(graph)._native.info()))


@dataclass(frozen=True, kw_only=True)
class Spectrum(Drawable):
    """The distinct eigenvalues from the largest, to ten decimal places, and their multiplicities.

    Iterating gives the pairs, so `dict(spectrum)` maps each value to its multiplicity.
    """

    values: list[float]
    multiplicities: list[int]
    _json: str = field(repr=False, compare=False)

    def __iter__(self) -> Iterator[tuple[float, int]]:
        return zip(self.values, self.multiplicities, strict=True)

    def plot(self) -> Picture:
        """A stem at each eigenvalue, as tall as its multiplicity."""
        return Picture(_core.Picture("spectrum", self._json))


def spectrum(graph: GraphLike, **limits: Unpack[Limits]) -> Spectrum:
    """The eigenvalues of the adjacency matrix.

    >>> dict(spectrum("petersen"))
    {3.0: 1, 1.0: 5, -2.0: 4}
    """
    found = Graph(graph)._native.spectrum(_core.Limits(**limits))
    rows = json.loads(found)
    values, multiplicities = ([row[key] for row in rows] for key in ("value", "multiplicity"))
    return Spectrum(values=values, multiplicities=multiplicities, _json=found)
