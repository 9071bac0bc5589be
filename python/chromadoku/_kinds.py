"""A graph or a matrix, made ready for a kind of colouring."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Mapping, Sequence
from os import PathLike, fspath
from typing import Any, TypeAlias

from . import _core, _foreign
from ._graphs import Graph, GraphLike, Loops, Precolouring, adopted, only, prepared
from ._warnings import relay

Weights: TypeAlias = Mapping[Any, float] | Sequence[float] | str | PathLike[str] | None
"""A weight for each node, by node or in order, the attribute that holds them, or a file's path."""
Settings: TypeAlias = tuple[str, float | None, bool, bool]
"""The kind, the capacity, whether it is a multigraph, and whether the edges are coloured."""
Lists: TypeAlias = list[tuple[int, list[Any]]]

_OF_MATRICES = ("columns", "rows", "star", "acyclic")


class Problem:
    """What the library needs of a graph and a kind."""

    def __init__(
        self,
        source: GraphLike,
        settings: Settings,
        weights: Weights,
        loops: Loops,
    ) -> None:
        self.settings = settings
        kind = self.kind.name()
        graph: GraphLike = source
        if isinstance(source, PathLike):
            records = self.kind.read(source, weights is not None)
            graph = only([adopted(*one) for one in records], fspath(source))
        elif kind in _OF_MATRICES and hasattr(source, "nonzero"):
            graph = self._matrix(source)
        elif isinstance(source, Iterable) and iter(source) is source:
            graph = source = list(source)
        if kind in _OF_MATRICES:
            loops = loops or ("keep" if kind in ("columns", "rows") else "drop")
        self.graph = prepared(graph, loops, "find")
        by_vertices, by_edges = self.kind.weighs()
        vertices = (
            self._vertex_weights(source, weights) if by_vertices or weights is not None else None
        )
        edges = self._edge_weights(source) if by_edges else None
        self.graph._native = _core.weighed(self.graph._native, vertices, edges)

    @property
    def kind(self) -> _core.Kind:
        return _core.Kind(*self.settings)

    def _matrix(self, matrix: Any) -> Graph:
        """A zero that a sparse matrix stores is an entry."""
        if len(matrix.shape) != 2:
            raise ValueError(f"a matrix has two dimensions, not {len(matrix.shape)}")
        stored = matrix.tocoo() if hasattr(matrix, "tocoo") else None
        rows, columns = matrix.nonzero() if stored is None else (stored.row, stored.col)
        graph = Graph.__new__(Graph)
        graph._native, graph.name = (
            self.kind.matrix(matrix.shape, rows.tolist(), columns.tolist()),
            None,
        )
        graph._nodes = range(matrix.shape[self.kind.name() == "columns"])
        return graph

    def _vertex_weights(self, source: Any, weights: Weights) -> list[float] | None:
        nodes = self.graph.nodes
        if isinstance(weights, PathLike):
            return _core.read_weights(self.graph._native, weights)
        if weights is None or isinstance(weights, str):
            data = _foreign.node_values(source, weights or "weight")
            found = {node: weight for node, weight in data if weight is not None}
            if weights and not found:
                raise ValueError(f"no node has the attribute {weights!r}")
            if not found:
                return None
            weights = found
        if not hasattr(weights, "keys"):
            return list(map(float, weights))
        given: dict[Any, float] = dict(weights)  # type: ignore[arg-type]
        self.graph._vertices(given)
        for node in nodes:
            if node not in given:
                raise ValueError(f"vertex {node!r} has no weight, but others have one")
        return [float(given[node]) for node in nodes]

    def _edge_weights(self, source: Any) -> list[tuple[int, int, float]] | None:
        if _foreign.is_adjacency(source):
            matrix = source.tocsr() if hasattr(source, "tocsr") else getattr(source, "at", source)
            edges = [(u, v, matrix[u, v] or matrix[v, u]) for u, v in self.graph.edges]
        else:
            edges = _foreign.weighted_edges(source)
        if all(weight is None for _, _, weight in edges):
            return None
        for u, v, weight in edges:
            if weight is None:
                raise ValueError(f"the edge {u}-{v} has no weight, but others have one")
            if weight < 0:
                raise ValueError(f"the edge {u}-{v} has the negative weight {weight}")
        ends = self.graph._vertices(end for u, v, _ in edges for end in (u, v))
        return [(ends[2 * at], ends[2 * at + 1], float(edge[2])) for at, edge in enumerate(edges)]

    def names(self) -> Sequence[Hashable]:
        """What is coloured. A parallel edge is its ends and a number from 0."""
        _, _, multigraph, of_edges = self.settings
        if of_edges:
            counts = _core.edge_counts(self.graph._native)
            edges = self.graph.edges[: len(counts)]
            if not multigraph:
                return edges
            return [
                (*edge, k) for edge, count in zip(edges, counts, strict=True) for k in range(count)
            ]
        if self.kind.name() == "total":
            return [*self.graph.nodes, *self.graph.edges]
        return self.graph._nodes

    def lists(self, colours: Precolouring | None) -> Lists:
        """Colours by what has them, as the library takes them."""
        if not colours:
            return []
        if isinstance(colours, PathLike):
            text, cautions = self.kind.read_lists(self.graph._native, colours)
            relay(cautions)
            return list(map(tuple, json.loads(text)))
        place = {name: at for at, name in enumerate(self.names())}
        has_edges = self.settings[3] or self.kind.name() == "total"
        lists = []
        for name, held in colours.items():
            at = place.get(name)
            if at is None and has_edges and isinstance(name, tuple):
                at = place.get((*name[1::-1], *name[2:]))
            if at is None:
                raise ValueError(f"the graph has no vertex or edge {name!r}")
            if held is not None:
                one = isinstance(held, str) or not isinstance(held, Iterable)
                lists.append((at, _foreign.listed(held, one)))
        return lists
