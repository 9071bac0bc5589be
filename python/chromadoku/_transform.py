"""Graphs made from others."""

from __future__ import annotations

from typing import TYPE_CHECKING

from . import _core
from ._graphs import Graph, GraphLike, adopted
from ._limits import Limits

if TYPE_CHECKING:
    from typing_extensions import Unpack


def transform(
    graph: GraphLike,
    *,
    cartesian: GraphLike | None = None,
    tensor: GraphLike | None = None,
    strong: GraphLike | None = None,
    lexicographic: GraphLike | None = None,
    join: GraphLike | None = None,
    union: GraphLike | None = None,
    mycielskian: bool = False,
    line_graph: bool = False,
    power: int | None = None,
    complement: bool = False,
    canonical: bool = False,
    **limits: Unpack[Limits],
) -> Graph:
    """What the command's `graph` makes with the same flags, which apply in the order listed.

    The nodes are its labels, such as "(0,1)" in a product. With `canonical`, isomorphic graphs
    come out equal.

    >>> transform("kneser:5,2", canonical=True) == transform("petersen", canonical=True)
    True
    """
    given = {
        "cartesian": cartesian,
        "tensor": tensor,
        "strong": strong,
        "lexicographic": lexicographic,
        "join": join,
        "union": union,
    }
    others = [(name, Graph(other)._native) for name, other in given.items() if other is not None]
    steps = mycielskian, line_graph, power, complement, canonical
    native = Graph(graph)._native.transform(others, steps, _core.Limits(**limits))
    return adopted(native, None, [])
