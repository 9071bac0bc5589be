"""Proofs that anyone can check."""

from __future__ import annotations

import json
from dataclasses import dataclass
from fractions import Fraction
from os import PathLike
from typing import TYPE_CHECKING, Literal

from . import _core
from ._graphs import GraphLike, Loops, Precolouring
from ._kinds import Problem, Weights
from ._limits import Limits
from ._puzzles import Puzzle, PuzzleLike
from ._warnings import relay

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Certificate:
    """A colouring and the argument for a lower bound, from `colour(certificate=True)` or `certify`.

    It is read from the text of its JSON, or from a `pathlib.Path`. It only makes claims: `check`
    tests them. It names each node as `str` does.
    """

    __slots__ = ("_native",)
    _native: _core.Certificate

    def __init__(self, source: str | PathLike[str] | Certificate, **limits: Unpack[Limits]) -> None:
        if isinstance(source, Certificate):
            self._native = source._native
        elif isinstance(source, str) and source.lstrip().startswith("{"):
            self._native = _core.Certificate(source)
        else:
            self._native = _core.Certificate.read(source, _core.Limits(**limits))

    @property
    def rule(self) -> str:
        """The rule behind its lower bound, such as "clique" or "refutation"."""
        return self._native.rule()

    def to_json(self) -> str:
        """The text of its file."""
        return self._native.json()

    def save(self, path: str | PathLike[str]) -> None:
        """Write its file, whole or not at all. It is gzipped if the name ends in .gz."""
        self._native.save(path)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Certificate) and self._native == other._native

    def __repr__(self) -> str:
        return f"<Certificate by the {self.rule} rule>"


def certify(puzzle: PuzzleLike, **limits: Unpack[Limits]) -> Certificate:
    """A proof that a puzzle has no solution, exactly one, or several.

    >>> check(certify("1.....2..3.....4"), puzzle="1.....2..3.....4").solutions
    'one'
    """
    certificate = Certificate.__new__(Certificate)
    certificate._native = _core.Certificate.of_puzzle(
        Puzzle(puzzle)._native, _core.Limits(**limits)
    )
    return certificate


@dataclass(frozen=True, kw_only=True)
class Check:
    """What a certificate proves. It is true if the certificate is `valid`."""

    valid: bool
    lower_bound: int | None
    """No colouring does with fewer colours. If it is valid, None means that no number does."""
    upper_bound: int | None
    """The highest colour of its colouring, if it has one."""
    solutions: Literal["none", "one", "several"] | None
    """How many solutions a puzzle is proved to have."""
    proved: list[str]
    """What was proved and how, in sentences."""
    reason: str | None = None
    """The step that fails."""
    fractions: tuple[Fraction, Fraction] | None = None
    """The bounds on the fractional chromatic number, if that is what it is about."""

    def __bool__(self) -> bool:
        return self.valid

    def __str__(self) -> str:
        return "\n".join([*self.proved, "valid" if self else f"invalid: {self.reason}"])


def check(
    certificate: Certificate | str | PathLike[str],
    graph: GraphLike | None = None,
    *,
    puzzle: PuzzleLike | None = None,
    precolouring: Precolouring | None = None,
    loops: Loops = None,
    weights: Weights = None,
    export: str | PathLike[str] | None = None,
    **limits: Unpack[Limits],
) -> Check:
    """Check a certificate against a `graph` or a `puzzle`, by code that no solver shares.

    precolouring, loops, weights: as they were for `colour`.
    export: a folder to fill with what other checkers need, if the certificate is valid.

    What is no certificate raises ValueError. One whose claims are false is just not `valid`.

    >>> from chromadoku import colour
    >>> check(colour("petersen", certificate=True).certificate, "petersen").lower_bound
    3
    """
    subject = graph if puzzle is None else Puzzle(puzzle)
    if subject is None or (graph is not None and puzzle is not None):
        raise ValueError("give either a graph or a puzzle")
    native = Certificate(certificate, **limits)._native
    loops = loops or ("keep" if native.keeps_loops() else None)
    kind, is_multigraph = native.kind()
    edges = is_multigraph or native.is_of_edges()
    options = _core.ColourOptions(kind=kind, edges=edges)
    # The certificate of a colouring within a capacity says nothing of its weights.
    problem = Problem(subject, options, weights if options.weighs_vertices else None, loops)
    ready = problem.graph
    numbering, cautions = ready._native.numbering(problem.lists(precolouring), [], edges=edges)
    relay(cautions)
    found = json.loads(native.check(ready._native, numbering, export, _core.Limits(**limits)))
    if "fractions" in found:
        found["fractions"] = tuple(map(Fraction, found["fractions"]))
    return Check(**found)
