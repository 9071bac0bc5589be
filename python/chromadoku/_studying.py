"""Explaining, rating and generating puzzles."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator, Sequence, Sized
from contextlib import suppress
from dataclasses import dataclass, field
from os import PathLike
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _core
from ._limits import Limits
from ._pictures import Drawable, Picture
from ._puzzles import LONGEST_ROW, Puzzle, PuzzleLike, Puzzles, rules, source_of
from ._results import Results

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True, kw_only=True)
class Step:
    """One step of an explanation. A cell is named like "r4c9", and a mark is a cell and a digit."""

    technique: str
    reason: str
    """The argument in words."""
    cells: list[str]
    """The cells that the argument is about."""
    digit: int | None
    """The digit that it is about, unless there are several."""
    candidates: list[tuple[str, int]]
    """The pencil marks that it rests on."""
    placement: tuple[str, int] | None
    """The digit that it writes."""
    eliminations: list[tuple[str, int]]
    """The candidates that it rules out."""
    erasure: tuple[str, int] | None
    """The digit that a retreat rubs out."""
    trial: list[Step] = field(repr=False)
    """For a refutation, the steps from the wrong guess to its contradiction."""
    depth: int
    """How many wrong guesses it rests on, which is 0 outside a `trial`."""
    links: Sequence[tuple[tuple[str, int], tuple[str, int], bool]] = field(default=(), repr=False)
    """In an advanced step, pairs of marks and whether their link is strong."""
    colours: Sequence[list[tuple[str, int]]] = field(default=(), repr=False)
    """Its marks in two colours, if it has any."""
    eureka: str | None = field(default=None, repr=False)
    """Its chain in Eureka notation, if it is one."""

    @classmethod
    def _of(cls, step: dict[str, Any]) -> Step:
        def mark(candidate: dict[str, Any]) -> tuple[str, int]:
            return candidate["cell"], candidate["digit"]

        return cls(
            technique=step["technique"],
            reason=step["reason"],
            cells=step["cells"],
            digit=step["digit"],
            candidates=list(map(mark, step["candidates"])),
            placement=step["placement"] and mark(step["placement"]),
            eliminations=list(map(mark, step["eliminations"])),
            erasure=step["erasure"] and mark(step["erasure"]),
            trial=list(map(cls._of, step["trial"])),
            depth=step["depth"],
            links=tuple(
                (mark(link["from"]), mark(link["to"]), link["strong"])
                for link in step.get("links", ())
            ),
            colours=tuple(list(map(mark, marks)) for marks in step.get("colours", ())),
            eureka=step.get("eureka"),
        )


@dataclass(frozen=True, kw_only=True)
class Explanation(Drawable):
    """Steps that a person can follow. It prints as their numbered reasons."""

    steps: list[Step]
    status: Literal["solved", "unsolvable", "unknown"]
    """Where the steps end: "unknown" if they were cut short."""
    _json: str = field(repr=False, compare=False)
    stuck: bool = field(default=False, repr=False)
    """Whether the advanced method found no further step."""
    mistakes: list[str] | None = field(default=None, repr=False)
    """The cells of an `attempt` whose digit or pencil marks rule out the solution."""

    def __str__(self) -> str:
        wrong = [f"Wrong: {', '.join(self.mistakes)}."] if self.mistakes else []
        return "\n".join(wrong + [f"{at}. {step.reason}" for at, step in enumerate(self.steps, 1)])

    def plot(self) -> Picture:
        """A small grid for each step."""
        return Picture(_core.Picture("explanation", self._json))


def explain(
    puzzle: PuzzleLike,
    *,
    method: str | None = None,
    steps: int | None = None,
    techniques: str | Iterable[str] | None = None,
    attempt: PuzzleLike | None = None,
    **limits: Unpack[Limits],
) -> Explanation:
    """Solve step by step, as a person would. One step is a hint.

    method: "logic", the default; "advanced", which never guesses; "crook", "backtracking" or
        "colouring".
    techniques: keep the advanced method to these, and stop when they run out.
    attempt: name the `mistakes` in this grid, and go on from the rest of it.

    >>> explain("1.....2..3.....4", steps=1).steps[0].placement
    ('r1c2', 2)
    """
    chosen = techniques.split(",") if isinstance(techniques, str) else techniques
    settings = (method, steps, None if chosen is None else list(chosen))
    grid = None if attempt is None else Puzzle(attempt)._native
    named, text = Puzzle(puzzle)._native.explain(settings, grid, _core.Limits(**limits))
    found = json.loads(named)
    made = list(map(Step._of, found["steps"]))
    return Explanation(
        steps=made,
        status=found["status"],
        _json=text,
        stuck=found.get("stuck", False),
        mistakes=found.get("mistakes"),
    )


@dataclass(frozen=True, kw_only=True)
class Rating:
    """How hard a puzzle is for a person."""

    level: Literal["scanning", "logic", "guessing"] | None
    """The highest stage needed. Only a puzzle with exactly one solution has a level."""
    techniques: list[str]
    """The techniques used, simplest first."""
    solutions: Literal["none", "one", "several"]
    guesses: int
    """The guesses needed by someone who always guesses right."""


@dataclass(frozen=True, kw_only=True)
class Grade:
    """A puzzle on the scale of Sudoku Explainer. It needs exactly one solution to have a rating."""

    rating: float | None
    """The hardest step."""
    pearl: float | None
    """The hardest step up to the first placement."""
    diamond: float | None
    """The first step."""
    solutions: Literal["none", "one", "several"]


@overload
def rate(
    puzzle: PathLike[str] | list[str] | list[Puzzle],
    *,
    scale: str = "level",
    **limits: Unpack[Limits],
) -> Results[Any]: ...
@overload
def rate(
    puzzle: PuzzleLike, *, scale: Literal["level"] = "level", **limits: Unpack[Limits]
) -> Rating: ...
@overload
def rate(puzzle: PuzzleLike, *, scale: Literal["se"], **limits: Unpack[Limits]) -> Grade: ...
def rate(
    puzzle: Puzzles, *, scale: str = "level", **limits: Unpack[Limits]
) -> Rating | Grade | Results[Any]:
    """Rate a puzzle by always using the simplest technique that makes progress.

    A list of puzzles, or a `pathlib.Path` to a file of them, gives `Results`, on all threads.

    scale: "level", or "se" for that of Sudoku Explainer.

    >>> rate("1.....2..3.....4").level
    'scanning'
    >>> rate("1.....2..3.....4", scale="se").rating
    1.2
    """
    if scale not in ("level", "se"):
        raise ValueError(f"unknown scale {scale!r}; choose from level, se")
    shape: type[Rating | Grade] = Grade if scale == "se" else Rating
    source, many = _to_rate(puzzle)
    found = rules().rate(source, scale == "se", _core.Limits(**limits))
    sequence = _Lone if len(found) == 1 else Results
    results = sequence(len(found), lambda at: shape(**json.loads(found[at])))
    return results if many else results[0]


class _Lone(Results[Any]):
    """A list of one puzzle is that puzzle too, so its batch has the result's fields."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self[0], name)


def _to_rate(puzzles: Any) -> tuple[list[str | _core.Puzzle] | PathLike[str], bool]:
    """As `source_of`, but whatever makes one puzzle is one, such as its rows in strings."""
    if isinstance(puzzles, Iterator | Sequence) and not isinstance(puzzles, str | bytes):
        puzzles = [list(part) if isinstance(part, Iterator) else part for part in puzzles]
    if isinstance(puzzles, dict) or (
        isinstance(puzzles, Sized) and 1 < len(puzzles) <= LONGEST_ROW
    ):
        with suppress(ValueError, TypeError):
            return source_of(Puzzle(puzzles))  # type: ignore[arg-type]
    return source_of(puzzles)


def generate(
    board: PuzzleLike = "sudoku:9",
    *,
    count: int = 1,
    level: str | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    seed: int = 0,
    rating: float | tuple[float, float] | str | None = None,
    needs: str | None = None,
    pattern: str | Iterable[object] | None = None,
    **limits: Unpack[Limits],
) -> list[Puzzle]:
    """Make `count` distinct puzzles that have exactly one solution, on an empty `board`.

    level: "scanning", "logic" or "guessing". One that the board cannot reach raises LimitError.
    symmetry: that of the givens' pattern, such as "rotational".
    minimal: make only puzzles from which no given can be removed.
    rating: one on the scale "se", the least and the greatest, or a range like "9..".
    needs: an advanced technique that finishes them, where simpler ones cannot.
    pattern: the cells to give, as a grid of any marks and blanks, or a truth value for each cell.

    >>> [rate(puzzle).level for puzzle in generate(count=2, level="logic")]
    ['logic', 'logic']
    """
    settings = (level, symmetry, minimal, seed)
    ends = rating if isinstance(rating, tuple | list) else [rating]
    if pattern is not None and not isinstance(pattern, str):
        rows = (row if isinstance(row, Iterable) else [row] for row in pattern)
        pattern = "".join(
            "x" if cell and cell not in (".", "0") else "." for row in rows for cell in row
        )
    order = (None if rating is None else "..".join(map(str, ends)), needs, pattern)
    made = Puzzle(board)._native.generate(count, settings, order, _core.Limits(**limits))
    return list(map(Puzzle._of, made))


def booklet(
    puzzles: Iterable[PuzzleLike],
    path: str | PathLike[str],
    *,
    per_page: int | None = None,
    **limits: Unpack[Limits],
) -> None:
    """Print puzzles in a PDF file, 1, 2, 4 or 6 to a page, with ratings and solutions."""
    natives = [Puzzle(puzzle)._native for puzzle in puzzles]
    _core.Puzzle.booklet(natives, path, per_page, _core.Limits(**limits))
