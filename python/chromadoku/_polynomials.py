"""Polynomials in one variable, and the chromatic one above all."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, overload

from . import _core
from ._graphs import Graph, GraphLike, Loops, Precolouring, precolour, prepared
from ._limits import Limits
from ._many import Many, one_or_many
from ._pictures import Drawable, Picture, Positions, placing
from ._results import Results
from ._values import value_at
from ._warnings import relay

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Polynomial:
    """An exact polynomial in one variable. Call it to evaluate it. Jupyter shows it as a formula.

    >>> square = Polynomial([0, -3, 6, -4, 1])
    >>> square(3), square.factored()
    (18, 'λ(λ - 1)(λ^2 - 3λ + 3)')
    """

    __slots__ = ("_native",)
    _native: _core.Polynomial

    def __init__(
        self, coefficients: Iterable[int], valid_from: int = 0, kind: str = "chromatic"
    ) -> None:
        self._native = _core.Polynomial(list(coefficients), valid_from, None, kind)

    @classmethod
    def _of(cls, native: _core.Polynomial) -> Polynomial:
        polynomial = cls.__new__(cls)
        polynomial._native = native
        return polynomial

    @property
    def kind(self) -> str:
        """Which polynomial of a graph it is. That names its variable."""
        return self._native.kind()

    @property
    def coefficients(self) -> list[int]:
        """The coefficients, constant term first."""
        return self._native.coefficients()

    @property
    def degree(self) -> int:
        """The highest power of the variable."""
        return len(self.coefficients) - 1

    @property
    def valid_from(self) -> int:
        """The least λ at which it counts colourings: the highest colour of the precolouring."""
        return self._native.valid_from()

    @property
    def chromatic_number(self) -> int | None:
        """The least k for which the first k colours allow a colouring, if any does."""
        return self._native.chromatic_number()

    @property
    def acyclic_orientations(self) -> int | None:
        """The ways to direct the edges with no directed cycle, if there was no precolouring."""
        return self._native.acyclic_orientations()

    def __call__(self, at: Any) -> Any:
        """The value: exact at an integer or a fraction, and otherwise exact and then rounded."""
        return value_at(self.coefficients, at)

    def roots(self, **limits: Unpack[Limits]) -> list[complex]:
        """The roots, each as often as it is repeated, and right to 15 digits."""
        found = self._native.roots(_core.Limits(**limits))
        return [complex(re, im) for re, im, times in found for _ in range(times)]

    def expand(self, basis: str, **limits: Unpack[Limits]) -> list[int]:
        """The coefficients in the "power", "falling" or "tree" basis, from degree 0 up."""
        return self._native.expand(basis, _core.Limits(**limits))

    def factored(self, *, latex: bool = False, **limits: Unpack[Limits]) -> str:
        """The formula as a product of factors with integer coefficients."""
        return self._native.factored(latex, _core.Limits(**limits))

    def latex(self, **limits: Unpack[Limits]) -> str:
        """The formula for LaTeX's maths mode."""
        return self._native.written(True, _core.Limits(**limits))

    def to_sympy(self, symbol: Any = "x") -> Any:
        """A SymPy expression in `symbol`, which by default is that of networkx."""
        import sympy

        variable = sympy.Symbol(symbol) if isinstance(symbol, str) else symbol
        return sympy.Poly(self.coefficients[::-1], variable).as_expr()

    def plot(self) -> Picture:
        """The curve, up to just past the chromatic number, or what suits another kind."""
        return Picture(self._native.plot())

    def plot_roots(self, **limits: Unpack[Limits]) -> Picture:
        """The roots in the complex plane."""
        return plot_roots({"": self}, **limits)

    def _key(self) -> tuple[tuple[int, ...], int, str]:
        return tuple(self.coefficients), self.valid_from, self.kind

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Polynomial) and self._key() == other._key()

    def __hash__(self) -> int:
        return hash(self._key())

    def __reduce__(self) -> tuple[type[Polynomial], tuple[Any, ...], int | None]:
        return Polynomial, self._key(), self._native.fewer_colours()

    def __setstate__(self, fewer_colours: int) -> None:
        self._native = _core.Polynomial(
            self.coefficients, self.valid_from, fewer_colours, self.kind
        )

    def __str__(self) -> str:
        return self._native.written(False, _core.Limits())

    def __repr__(self) -> str:
        return f"<Polynomial {self}>"

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"


@overload
def chromatic_polynomial(
    graph: list[str] | list[Graph] | Iterator[Graph], **options: Any
) -> Results[Polynomial]: ...
@overload
def chromatic_polynomial(graph: GraphLike, **options: Any) -> Polynomial: ...
def chromatic_polynomial(  # type: ignore[misc]
    graph: GraphLike,
    *,
    method: str = "auto",
    precolouring: Precolouring | None = None,
    loops: Loops = None,
    **limits: Unpack[Limits],
) -> Polynomial | Results[Polynomial]:
    """The polynomial whose value at k is the number of proper colourings with k colours.

    With a `precolouring`, or for a `Puzzle`, it counts the extensions. A loop makes it 0, with a
    warning, unless `loops` is "drop". There is no partial answer: a graph that is out of reach
    raises LimitError. A list or an iterator of graphs gives `Results`, on all threads.

    >>> chromatic_polynomial("cycle:4").coefficients
    [0, -3, 6, -4, 1]
    """
    graph, batch = one_or_many(graph)
    if batch is None:
        ready = prepared(graph, loops, "count")
        precolour(ready, precolouring, graph)
        return Polynomial._of(ready._native.polynomial(method, _core.Limits(**limits)))
    for at, source in enumerate(batch if precolouring else ()):
        batch[at] = prepared(source, loops, "count")
        precolour(batch[at], precolouring, source)
    items = Many(batch, loops, "count").items
    found, cautions = _core.chromatic_many(items, method, loops, _core.Limits(**limits))
    relay(cautions)
    return Results(len(found), lambda at: Polynomial._of(found[at]))


def count_colourings(
    graph: GraphLike,
    colours: int,
    *,
    precolouring: Precolouring | None = None,
    limit: int | None = None,
    loops: Loops = None,
    **limits: Unpack[Limits],
) -> int:
    """The proper colourings with so many `colours`, or `limit` if there are at least that many.

    It needs no polynomial, and so reaches far wider graphs. A count that runs out of time raises
    LimitError, whose message has the count so far.

    >>> count_colourings("grid:5x5", 3)
    580986
    """
    ready = prepared(graph, loops, "count")
    precolour(ready, precolouring, graph)
    count, whole = _core.count_colourings(ready._native, colours, limit, _core.Limits(**limits))
    if not whole:
        raise _core.LimitError(f"a limit ended the count at {count} colourings")
    return count


def plot_roots(
    family: Mapping[Any, Polynomial], *, beraha: bool = False, **limits: Unpack[Limits]
) -> Picture:
    """The roots of several polynomials, with their names in a legend, and the Beraha numbers."""
    series = [(str(name), polynomial._native) for name, polynomial in family.items()]
    return Picture(_core.plot_roots(series, beraha, _core.Limits(**limits)))


@dataclass(frozen=True, kw_only=True)
class PolynomialSteps(Drawable):
    """A deletion-contraction tree. It prints as an outline."""

    _outline: str
    _latex: str = field(repr=False)
    _json: str = field(repr=False, compare=False)

    def __str__(self) -> str:
        return self._outline

    def latex(self) -> str:
        """A whole document that draws the tree with TikZ."""
        return self._latex

    def plot(self) -> Picture:
        """Each graph of the tree over its polynomial."""
        return Picture(_core.Picture("steps", self._json))


def polynomial_steps(
    graph: GraphLike,
    *,
    style: str = "deletion",
    kind: str = "chromatic",
    multigraph: bool = False,
    blanks: bool = False,
    layout: str | Positions | None = None,
    loops: Loops = None,
    **limits: Unpack[Limits],
) -> PolynomialSteps:
    """The steps by which the polynomial of a small graph is found by hand.

    style: "deletion" stops at forests and complete graphs, "mixed" also adds edges where that ends
        sooner, and "full" goes down to graphs with no edge.
    kind: "chromatic" or "tutte", for which a `multigraph` keeps its parallel edges.
    blanks: leave the polynomials for a reader to fill in.
    layout: where the handout puts the nodes, as for `Picture.laid_out` or `Picture.positioned`.
    """
    ready = prepared(graph, loops if kind == "chromatic" else loops or "keep", "count")._native
    places = layout if layout is None or isinstance(layout, str) else placing(layout)
    outline, latex, text = ready.steps(
        (style, kind, multigraph, blanks), places, _core.Limits(**limits)
    )
    return PolynomialSteps(_outline=outline, _latex=latex, _json=text)
