"""Solving puzzles, counting their solutions and checking grids."""

from __future__ import annotations

import sys
from dataclasses import dataclass, field
from os import PathLike
from typing import Literal, overload

from . import _core
from ._colouring import Verification
from ._pictures import Drawable, Picture
from ._puzzles import Box, Puzzle, PuzzleLike, Puzzles, Regions, Variants, rules, source_of
from ._results import Lazy


@dataclass(frozen=True, kw_only=True)
class Answer(Drawable):
    """What `solve` found. It is true if there is a solution."""

    status: Literal["solved", "unsolvable", "unknown"]
    """A method that gave up says "unknown", which proves nothing."""
    solution: Puzzle | None
    unique: bool | None
    """Whether the solution is the only one, if that was settled."""
    nodes: int = field(compare=False)
    """The work done, as the method counts it."""
    clash: tuple[str, str] | None
    """Two cells, named like "r4c9", that must differ but are given the same digit."""
    _givens: Puzzle | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        return self.solution is not None

    def plot(self) -> Picture:
        """The solution, or else the puzzle. Outside a batch the givens are set apart."""
        grid = self.solution or self._givens
        if grid is None:
            raise ValueError("there is no solution to draw")
        return grid.plot(self._givens)


class Batch(Lazy[Answer]):
    """What `solve` found for each puzzle, in order."""

    def __init__(self, native: _core.Batch) -> None:
        self._native = native

    @property
    def solutions(self) -> list[str | None]:
        """Each solution as a line of text. This is far quicker than going through the items."""
        return self._native.solutions()

    def _item(self, index: int, givens: Puzzle | None = None) -> Answer:
        status, solution, unique, nodes, clash = self._native.get(index)
        return Answer(
            status=status,
            solution=Puzzle._of(solution) if solution else None,
            unique=unique,
            nodes=nodes,
            clash=clash,
            _givens=givens,
        )

    def __len__(self) -> int:
        return len(self._native)

    def __repr__(self) -> str:
        return f"<Batch of {len(self)} results>"


@overload
def solve(
    puzzles: str | Puzzle | list[int] | list[list[int]],
    *,
    method: str = ...,
    first: bool = ...,
    seed: int = ...,
    box: Box = ...,
    variant: Variants = ...,
    regions: Regions = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
) -> Answer: ...
@overload
def solve(
    puzzles: PathLike[str] | list[str] | list[Puzzle],
    *,
    method: str = ...,
    first: bool = ...,
    seed: int = ...,
    box: Box = ...,
    variant: Variants = ...,
    regions: Regions = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
) -> Batch: ...
@overload
def solve(
    puzzles: Puzzles,
    *,
    method: str = ...,
    first: bool = ...,
    seed: int = ...,
    box: Box = ...,
    variant: Variants = ...,
    regions: Regions = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
) -> Answer | Batch: ...
def solve(
    puzzles: Puzzles,
    *,
    method: str = "auto",
    first: bool = False,
    seed: int = 0,
    box: Box = None,
    variant: Variants = (),
    regions: Regions = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> Answer | Batch:
    """Solve a puzzle, and say whether its solution is unique.

    A list of puzzles, or a `pathlib.Path` to a file of them, gives a `Batch`, on all threads.

    method: "auto", "backtracking", "dlx", "crook", "logic", "genetic", "colouring",
        "independent-set" or "sat".
    first: stop at the first solution, and leave `unique` unsettled.
    box, variant, regions: the board, as for `Puzzle`. It must not contradict a puzzle's own.
    time_limit, memory_limit, threads: see `Limits`.

    >>> solve("1.....2..3.....4").unique
    True
    >>> solve(["1.....2..3.....4", "11.............."]).solutions
    ['1243342143122134', None]
    """
    board, (source, many) = rules(box, variant, regions), source_of(puzzles)
    givens = None
    if isinstance(source, list) and not many:
        givens = Puzzle._of(board.parse(source[0]) if isinstance(source[0], str) else source[0])
        source = [givens._native]
    limits = _core.Limits(time_limit=time_limit, memory_limit=memory_limit, threads=threads)
    batch = Batch(board.solve(source, method, first, seed, limits))
    return batch if many else batch._item(0, givens)


def solutions(
    puzzle: PuzzleLike,
    *,
    limit: int | None = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> list[Puzzle]:
    """Every solution, or the first `limit` of them.

    >>> len(solutions("sudoku:4"))
    288
    """
    most = sys.maxsize if limit is None else limit
    limits = _core.Limits(time_limit=time_limit, memory_limit=memory_limit, threads=threads)
    return list(map(Puzzle._of, Puzzle(puzzle)._native.solutions(most, limits)))


@overload
def count(
    puzzles: str | Puzzle | list[int] | list[list[int]],
    *,
    limit: int | None = ...,
    up_to_symmetry: bool = ...,
    box: Box = ...,
    variant: Variants = ...,
    regions: Regions = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
) -> int: ...
@overload
def count(
    puzzles: PathLike[str] | list[str] | list[Puzzle],
    *,
    limit: int | None = ...,
    up_to_symmetry: bool = ...,
    box: Box = ...,
    variant: Variants = ...,
    regions: Regions = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
) -> list[int]: ...
@overload
def count(
    puzzles: Puzzles,
    *,
    limit: int | None = ...,
    up_to_symmetry: bool = ...,
    box: Box = ...,
    variant: Variants = ...,
    regions: Regions = ...,
    time_limit: float | None = ...,
    memory_limit: int | None = ...,
    threads: int | None = ...,
) -> int | list[int]: ...
def count(
    puzzles: Puzzles,
    *,
    limit: int | None = None,
    up_to_symmetry: bool = False,
    box: Box = None,
    variant: Variants = (),
    regions: Regions = None,
    time_limit: float | None = None,
    memory_limit: int | None = None,
    threads: int | None = None,
) -> int | list[int]:
    """The number of solutions, up to `limit`. A batch, as for `solve`, gives a list.

    With `up_to_symmetry`, solutions that differ only by a symmetry of the puzzle and the names of
    the digits count as one.

    A count that runs out of time raises LimitError, whose message has the count so far.

    >>> count("sudoku:4"), count("sudoku:4", variant="diagonal"), count("sudoku:9", limit=2)
    (288, 48, 2)
    """
    source, many = source_of(puzzles)
    limits = _core.Limits(time_limit=time_limit, memory_limit=memory_limit, threads=threads)
    found = rules(box, variant, regions).count(source, limit, up_to_symmetry, limits)
    for index, (number, answered) in enumerate(found):
        if not answered:
            place = f"puzzle {index}: " if many else ""
            raise _core.LimitError(f"{place}a limit ended the count at {number} solutions")
    return [number for number, _ in found] if many else found[0][0]


def verify(grid: PuzzleLike, puzzle: PuzzleLike | None = None) -> Verification:
    """Check that a grid is full, that each digit's cells are an independent set, and that it keeps
    the givens of `puzzle`. If only one of the two has an unusual board, the other is put on it.

    >>> verify("1234234134124123").conflicts[0]
    ('r1c2', 'r2c1')
    """
    full = Puzzle(grid)._native
    found = full.verify(None if puzzle is None else Puzzle(puzzle)._native)
    return Verification._of(found, full.graph().labels())
