"""Pictures, and the results that draw themselves."""

from __future__ import annotations

from collections.abc import Iterable
from os import PathLike

from . import _core


class Picture:
    """A drawing, from the `plot` method of a result. It shows itself in Jupyter."""

    def __init__(self, native: _core.Picture) -> None:
        self._native = native

    def titled(self, title: str) -> Picture:
        """The same picture under a heading."""
        return Picture(self._native.titled(title))

    def svg(self) -> str:
        """An SVG document."""
        return self._native.svg()

    def png(self) -> bytes:
        """The bytes of a PNG file."""
        return self._native.png()

    def save(self, path: str | PathLike[str]) -> None:
        """Write a file whose name ends in .svg, .png or .pdf, whole or not at all."""
        self._native.save(path)

    def _repr_svg_(self) -> str:
        return self.svg()


class Drawable:
    """A result that Jupyter shows as its `plot`."""

    __slots__ = ()

    def plot(self) -> Picture:
        """A picture of it."""
        raise NotImplementedError

    def _repr_svg_(self) -> str | None:
        try:
            return self.plot().svg()
        except ValueError:
            # There is nothing to draw, and None tells Jupyter to show the text.
            return None


def histogram(values: Iterable[float], quantity: str, items: str = "count") -> Picture:
    """A histogram of `values`, which measure the `quantity` of some `items`."""
    return Picture(_core.Picture.histogram(list(values), quantity, items))
