"""A polynomial's value at any kind of number.

The terms of a chromatic polynomial cancel so far that floating point keeps no digit of their sum.
So the value is found exactly, and rounded once.
"""

from __future__ import annotations

import cmath
import math
from collections.abc import Callable
from decimal import Decimal
from numbers import Integral
from typing import Any


def value_at(
    coefficients: list[int], at: Any, is_zero_at: Callable[[Any], bool] | None = None
) -> Any:
    """The value, of the same kind as `at`. The constant term comes first.

    is_zero_at: tells the points at which the value is 0, whatever the coefficients give.
    """
    kind = getattr(getattr(at, "dtype", None), "kind", None)
    if kind in ("i", "u", "f", "c", "O") and hasattr(at, "__len__"):
        import numpy

        values = numpy.frompyfunc(lambda point: value_at(coefficients, point, is_zero_at), 1, 1)(at)
        return values.astype(at.dtype) if kind in ("f", "c") and at.ndim else values
    if is_zero_at is not None and is_zero_at(at):
        coefficients = [0]
    if isinstance(at, Integral):
        # NumPy's integers would overflow.
        return _horner(coefficients, int(at))
    if isinstance(at, Decimal) and at.is_finite():
        above, below = at.as_integer_ratio()
        value, _, scale = _exact(coefficients, above, 0, below)
        return Decimal(value) / scale
    if (isinstance(at, float | complex) or kind in ("f", "c")) and cmath.isfinite(at):
        (a, b), (c, d) = at.real.as_integer_ratio(), at.imag.as_integer_ratio()
        below = math.lcm(b, d)
        real, imaginary, scale = _exact(coefficients, a * below // b, c * below // d, below)
        rounded: complex = _rounded(real, scale)
        if isinstance(at, complex) or kind == "c":
            rounded = complex(rounded, _rounded(imaginary, scale))
        return rounded if kind is None else type(at)(rounded)
    return _horner(coefficients, at)


def _horner(coefficients: list[int], at: Any) -> Any:
    value = 0
    for coefficient in reversed(coefficients):
        value = value * at + coefficient
    return value


def _exact(coefficients: list[int], x: int, y: int, below: int) -> tuple[int, int, int]:
    """The value at (x + iy) / below: a real and an imaginary part, over a denominator."""
    real, imaginary, scale = coefficients[-1], 0, 1
    for coefficient in reversed(coefficients[:-1]):
        scale *= below
        real, imaginary = real * x - imaginary * y + coefficient * scale, real * y + imaginary * x
    return real, imaginary, scale


def _rounded(above: int, below: int) -> float:
    try:
        return above / below
    except OverflowError:
        return math.inf if above > 0 else -math.inf
