"""Filtering and tallying many graphs by their invariants."""

from __future__ import annotations

import json
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from os import PathLike
from typing import Any, TypeAlias

from . import _core
from ._files import opened
from ._graphs import Graph, GraphLike, Loops, is_one_graph, repeats_of
from ._keywords import SearchTime, either, search_limits
from ._pictures import Drawable, Picture
from ._polynomials import of_json
from ._results import frame
from ._warnings import MismatchWarning, relay, warn

Invariants: TypeAlias = str | Iterable[str]
_Row: TypeAlias = dict[str, Any]
# A name would start with a small letter.
_NO_GRAPH6 = re.compile(r"\n[^?-`]")
_GRAPH6 = bytes(range(ord("?"), ord("~") + 1))


@dataclass(frozen=True, kw_only=True)
class Census(Drawable):
    """What `census` found. Adding those of its shards gives that of the whole.

    Adding a shard twice, or one of another census, raises ValueError.

    A row has each invariant under its name, as `pandas.DataFrame` takes it. An infinite value is
    None. One that a limit left open is "unknown", and so is the row's "status".
    """

    graphs: int
    """How many graphs were examined."""
    unknown: int
    """How many of them have an unknown value or condition."""
    gaps: tuple[str, ...] = ()
    """What a sum of shards still lacks, such as "shard 1/3 is missing"."""
    _rows: str = field(repr=False)
    _tally: str = field(repr=False)
    _coverage: str = field(default="[]", repr=False, compare=False)

    @classmethod
    def _of(
        cls,
        rows: list[_Row],
        tally: list[_Row],
        graphs: int,
        unknown: int,
        gaps: Iterable[str] = (),
    ) -> Census:
        """The library's `tally` ends with an object for each shard."""
        return cls(
            graphs=graphs,
            unknown=unknown,
            gaps=tuple(gaps),
            _rows=json.dumps(rows),
            _tally=json.dumps([entry for entry in tally if "shard" not in entry]),
            _coverage=json.dumps([entry for entry in tally if "shard" in entry]),
        )

    def _checked(self, rows: str) -> str:
        for gap in self.gaps:
            warn(f"this census is partial: {gap}", MismatchWarning)
        return rows

    @property
    def rows(self) -> list[_Row]:
        """The graphs that pass, with their "index" and "graph6", unless they were only tallied."""
        return list(map(_typed, json.loads(self._checked(self._rows))))

    @property
    def tally(self) -> list[_Row]:
        """Each combination of values, with its number of "graphs" and the first "example"."""
        return list(map(_typed, json.loads(self._checked(self._tally))))

    def to_frame(self) -> Any:
        """A `pandas.DataFrame` of the tally, if there is one, or else of the rows."""
        return frame(self.tally or self.rows)

    def plot(self) -> Picture:
        """The tally, as bars or as a grid."""
        return Picture(_core.Picture("tally", self._checked(self._tally)))

    def __add__(self, other: Census) -> Census:
        return merged([self, other])


def merged(parts: Iterable[Census], *, in_turn: bool = False) -> Census:
    """One census from its shards, or else from stretches of its input `in_turn`."""
    rows: list[_Row] = []
    tallies, graphs, unknown = [], 0, 0
    for part in parts:
        own_rows, own_tally = json.loads(part._rows), json.loads(part._tally)
        if in_turn:
            for row in own_rows + own_tally:
                row["index"] += graphs
        else:
            own_tally += json.loads(part._coverage)
        rows += own_rows
        tallies.append(json.dumps(own_tally))
        graphs, unknown = graphs + part.graphs, unknown + part.unknown
    rows.sort(key=lambda row: row["index"])
    tally, gaps, cautions = _core.merge_tallies(tallies)
    if not in_turn:
        relay(cautions)
    return Census._of(rows, json.loads(tally), graphs, unknown, gaps)


def _typed(row: _Row) -> _Row:
    for key, value in row.items():
        if key == "automorphisms" and value != "unknown":
            (row[key],) = _core.integers([value])
        elif key.endswith("_number") and isinstance(value, str) and value != "unknown":
            row[key] = Fraction(value)
        elif isinstance(value, list):
            row[key] = of_json(key.removesuffix("_polynomial"), value)
    return row


def _names(invariants: Invariants) -> list[str]:
    return invariants.split(",") if isinstance(invariants, str) else list(invariants)


def _as_lines(graphs: list[Any]) -> str | None:
    """Strings of graph6 as one text, which the library reads far faster."""
    try:
        text = "\n".join(graphs)
    except TypeError:
        return None
    others = text.encode().translate(None, _GRAPH6)
    is_plain = len(others) == len(graphs) - 1 > 0 and not _NO_GRAPH6.search("\n" + text)
    return text if is_plain and graphs[-1] else None


def census(
    graphs: GraphLike,
    *,
    where: str | None = None,
    show: Invariants = (),
    tally: Invariants = (),
    shard: tuple[int, int] = (0, 1),
    seed: int = 0,
    loops: Loops = None,
    multigraph: bool = False,
    simple: bool = False,
    colours: int | None = None,
    colors: int | None = None,
    time_limit: SearchTime = "auto",
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Census:
    """Filter graphs by a condition, and show or tally their invariants, on all threads.

    graphs: a name like "connected:8" or "cycle:3..12", a `pathlib.Path`, an open pipe, the text of
        a file, or a list of graphs.
    where: a condition such as "planar and chromatic_number > 3".
    show, tally: invariants, as for the command.
    shard: (r, m) takes only part r, from 0, of m.
    multigraph, simple: as for `Graph`.
    colours: those of "clashes_number", in place of two.

    Limits hold for each graph. By default, a search for a set or a colouring has ten seconds.

    >>> found = census("connected:6", where="not perfect", tally="chromatic_number")
    >>> [(row["chromatic_number"], row["graphs"]) for row in found.tally]
    [(3, 6), (4, 1)]
    """
    source: Any
    if isinstance(graphs, Iterator) and not hasattr(graphs, "read"):
        graphs = list(graphs)
    if isinstance(graphs, str | PathLike):
        source = graphs
    elif hasattr(graphs, "read") and not is_one_graph(graphs):
        source = opened(graphs)  # type: ignore[arg-type]
    elif isinstance(graphs, list) and (lines := _as_lines(graphs)):
        source = lines
    else:
        many: Iterable[Any] = [graphs] if is_one_graph(graphs) else graphs  # type: ignore[assignment]
        adopted = (Graph(one, seed=seed, multigraph=multigraph, simple=simple) for one in many)
        source = [(graph.name, graph._native) for graph in adopted]
    question: dict[str, object] = {
        "condition": where,
        "show": _names(show),
        "tally": _names(tally),
        "shard": tuple(shard),
        "seed": seed,
        "loops": loops,
        "repeats": repeats_of(multigraph, simple),
        "colours": either(colours, colors),
    }
    spend = search_limits(time_limit, memory_limit, threads)
    text, cautions = _core.take_census(source, question, spend)
    relay(cautions)
    found = json.loads(text)
    return Census._of(found["rows"], found["tally"], found["graphs"], found["unknown"])
