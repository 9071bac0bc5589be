"""Explaining, rating and generating puzzles."""

from __future__ import annotations

import json
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal

from . import _core
from ._limits import Limits
from ._pictures import Drawable, Picture
from ._puzzles import Puzzle, PuzzleLike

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
        )


@dataclass(frozen=True, kw_only=True)
class Explanation(Drawable):
    """Steps that a person can follow. It prints as their numbered reasons."""

    steps: list[Step]
    status: Literal["solved", "unsolvable", "unknown"]
    """Where the steps end: "unknown" if they were cut short."""
    _json: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return "\n".join(f"{number}. {step.reason}" for number, step in enumerate(self.steps, 1))

    def plot(self) -> Picture:
        """A small grid for each step."""
        return Picture(_core.Picture("explanation", self._json))


def explain(
    puzzle: PuzzleLike, *, method: str = "logic", steps: int | None = None, **limits: Unpack[Limits]
) -> Explanation:
    """Solve step by step, by "logic", "crook", "backtracking" or "colouring". One step is a hint.

    >>> explain("1.....2..3.....4", steps=1).steps[0].placement
    ('r1c2', 2)
    """
    named, text = Puzzle(puzzle)._native.explain(method, steps, _core.Limits(**limits))
    found = json.loads(named)
    made = list(map(Step._of, found["steps"]))
    return Explanation(steps=made, status=found["status"], _json=text)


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


def rate(puzzle: PuzzleLike, **limits: Unpack[Limits]) -> Rating:
    """Rate a puzzle by always using the simplest technique that makes progress.

    >>> rate("1.....2..3.....4").level
    'scanning'
    """
    return Rating(**json.loads(Puzzle(puzzle)._native.rate(_core.Limits(**limits))))


def generate(
    board: PuzzleLike = "sudoku:9",
    *,
    count: int = 1,
    level: str | None = None,
    symmetry: str = "none",
    minimal: bool = False,
    seed: int = 0,
    **limits: Unpack[Limits],
) -> list[Puzzle]:
    """Make `count` distinct puzzles that have exactly one solution, on an empty `board`.

    level: "scanning", "logic" or "guessing". One that the board cannot reach raises LimitError.
    symmetry: that of the givens' pattern, such as "rotational".
    minimal: make only puzzles from which no given can be removed.

    >>> [rate(puzzle).level for puzzle in generate(count=2, level="logic")]
    ['logic', 'logic']
    """
    settings = (level, symmetry, minimal, seed)
    made = Puzzle(board)._native.generate(count, settings, _core.Limits(**limits))
    return list(map(Puzzle._of, made))
