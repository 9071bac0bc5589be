"""The relatives of the chromatic polynomial."""

from __future__ import annotations

import json
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, overload

from . import _core
from ._graphs import Graph, GraphLike, Loops, prepared
from ._limits import Limits
from ._many import Many, one_or_many
from ._pictures import Picture
from ._polynomials import Polynomial, chromatic_polynomial
from ._results import Results
from ._values import value_at
from ._warnings import relay

if TYPE_CHECKING:
    from typing_extensions import Unpack


class _Terms:
    """A sum that the library writes and draws."""

    def _formula(self) -> tuple[str, dict[str, Any]]:
        raise NotImplementedError

    def _json(self) -> str:
        kind, formula = self._formula()
        return json.dumps({"kind": kind, "formula": formula, "engines": []})

    def latex(self, **limits: Unpack[Limits]) -> str:
        """The formula for LaTeX's maths mode."""
        return _core.write_formula(self._json(), True, _core.Limits(**limits))

    def plot(self) -> Picture:
        """Its coefficients."""
        return Picture(_core.Picture("polynomial", self._json()))

    def __str__(self) -> str:
        return _core.write_formula(self._json(), False, _core.Limits())

    def __repr__(self) -> str:
        return f"<{type(self).__name__} {self}>"

    def __hash__(self) -> int:
        return hash(self._json())

    def _repr_latex_(self) -> str:
        return f"${self.latex()}$"


@dataclass(frozen=True, kw_only=True, repr=False)
class TuttePolynomial(_Terms):
    """An exact polynomial in x and y. Call it to evaluate it."""

    terms: dict[tuple[int, int], int]
    """The coefficients that are not 0, under the exponents of x and y."""
    _source: tuple[_core.Graph, bool] | None = field(default=None, compare=False)
    __hash__ = _Terms.__hash__

    def __call__(self, x: Any, y: Any) -> Any:
        """The value, which is exact at integers and fractions."""
        width, height = (1 + max(exponents) for exponents in zip(*self.terms, strict=True))
        rows = ([self.terms.get((i, j), 0) for j in range(height)] for i in range(width))
        x = value_at([0, 1], x)
        return sum(value_at(row, y) * x**i for i, row in enumerate(rows))

    def factored(self, *, latex: bool = False, **limits: Unpack[Limits]) -> str:
        """The formula as a product of irreducible factors, one for each block of its graph."""
        if self._source is None:
            raise ValueError("the factors come from the graph, so give that to polynomial()")
        return _core.factored_tutte(*self._source, latex, _core.Limits(**limits))

    def to_sympy(self, x: Any = "x", y: Any = "y") -> Any:
        """A SymPy expression, by default in the symbols of networkx."""
        import sympy

        symbols = (sympy.Symbol(name) if isinstance(name, str) else name for name in (x, y))
        return sympy.Poly.from_dict(self.terms, *symbols).as_expr()

    def _formula(self) -> tuple[str, dict[str, Any]]:
        terms = [{"x": i, "y": j, "coefficient": f"{c:d}"} for (i, j), c in self.terms.items()]
        return "tutte", {"two_variables": terms}


@dataclass(frozen=True, kw_only=True, repr=False)
class SymmetricFunction(_Terms):
    """Stanley's chromatic symmetric function, in one basis."""

    basis: str
    terms: dict[tuple[int, ...], int]
    """The coefficients that are not 0, under their partitions."""
    __hash__ = _Terms.__hash__

    @property
    def positive(self) -> bool:
        """Whether no coefficient in this basis is negative."""
        return all(coefficient > 0 for coefficient in self.terms.values())

    def to_sympy(self) -> Any:
        """A SymPy expression, in which each function of the basis is a symbol such as e[2, 1]."""
        import sympy

        base = sympy.IndexedBase(self.basis[0])
        return sympy.Add(*(c * base[parts] if parts else c for parts, c in self.terms.items()))

    def _formula(self) -> tuple[str, dict[str, Any]]:
        terms = [{"partition": parts, "coefficient": str(c)} for parts, c in self.terms.items()]
        return "symmetric", {"symmetric": {"basis": self.basis, "terms": terms}}


def of_json(
    kind: str,
    items: list[Any],
    basis: str = "power",
    source: tuple[_core.Graph, bool] | None = None,
) -> Polynomial | TuttePolynomial | SymmetricFunction:
    """A polynomial from its coefficients or terms, as the library lists them."""
    if kind == "tutte":
        terms = {(term["x"], term["y"]): int(term["coefficient"]) for term in items}
        return TuttePolynomial(terms=terms, _source=source)
    if kind == "symmetric":
        parts = {tuple(term["partition"]): int(term["coefficient"]) for term in items}
        return SymmetricFunction(basis=basis, terms=parts)
    return Polynomial(_core.integers(items), kind=kind)


@overload
def polynomial(
    graph: list[str] | list[Graph] | Iterator[Graph], kind: str = "chromatic", **options: Any
) -> Results[Any]: ...
@overload
def polynomial(graph: GraphLike, kind: Literal["tutte"], **options: Any) -> TuttePolynomial: ...
@overload
def polynomial(
    graph: GraphLike, kind: Literal["symmetric"], **options: Any
) -> SymmetricFunction: ...
@overload
def polynomial(graph: GraphLike, kind: str = "chromatic", **options: Any) -> Polynomial: ...
def polynomial(  # type: ignore[misc]
    graph: GraphLike,
    kind: str = "chromatic",
    *,
    method: str = "auto",
    multigraph: bool = False,
    basis: str | None = None,
    loops: Loops = None,
    **limits: Unpack[Limits],
) -> Polynomial | TuttePolynomial | SymmetricFunction | Results[Any]:
    """A polynomial of a graph. Loops count where its definition says so, unless they are dropped.

    A list or an iterator of graphs gives `Results`, on all threads.

    kind: "chromatic", "tutte", "flow", "reliability", "independence", "clique", "matching",
        "characteristic" or "symmetric".
    multigraph: count parallel edges as many.
    basis: for "symmetric": "power", "elementary", "monomial" or "schur".

    >>> tutte = polynomial("cycle:4", "tutte")
    >>> print(tutte, "has", tutte(1, 1), "spanning trees")
    x^3 + x^2 + x + y has 4 spanning trees
    >>> polynomial("path:3", "symmetric", basis="elementary").terms
    {(3,): 3, (2, 1): 1}
    """
    if kind == "chromatic" and basis is None:
        return chromatic_polynomial(graph, method=method, loops=loops, **limits)
    graph, batch = one_or_many(graph)
    settings, budget = (kind, method, multigraph, basis), _core.Limits(**limits)
    if batch is None:
        ready = prepared(graph, loops or "keep", "count")
        text, cautions = _core.polynomial_of_kind(ready._native, settings, budget)
        relay(cautions)
        return _of_report(text, ready, multigraph)
    many = Many(batch, loops or "keep", "count")
    texts, cautions = _core.relatives_many(many.items, settings, loops or "keep", budget)
    relay(cautions)
    return Results(len(texts), lambda at: _of_report(texts[at], many.graph(at), multigraph))


def _of_report(
    text: str, graph: Graph, multigraph: bool
) -> Polynomial | TuttePolynomial | SymmetricFunction:
    found = json.loads(text)
    (formula,) = found["formula"].values()
    if isinstance(formula, dict):
        return of_json(found["kind"], formula["terms"], formula["basis"])
    return of_json(found["kind"], formula, source=(graph._native, multigraph))
