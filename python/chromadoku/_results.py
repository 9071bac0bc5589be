"""The results of a batch, and tables of them."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar, overload

T = TypeVar("T")


def frame(rows: Iterable[Mapping[str, Any]]) -> Any:
    """A `pandas.DataFrame`. Only this needs pandas."""
    import pandas

    return pandas.DataFrame(list(rows))


def row_of(result: Any) -> dict[str, Any]:
    """The fields that a result shows, or else the polynomial that it is."""
    if callable(result):
        return {"polynomial": result}
    return {key.name: getattr(result, key.name) for key in dataclasses.fields(result) if key.repr}


class Lazy(Sequence[T]):
    """A sequence whose items become objects when they are asked for."""

    def _item(self, index: int) -> T:
        raise NotImplementedError

    def to_frame(self) -> Any:
        """A `pandas.DataFrame` with a row for each."""
        return frame(map(row_of, self))

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> list[T]: ...
    def __getitem__(self, index: int | slice) -> T | list[T]:
        chosen = range(len(self))[index]
        return self._item(chosen) if isinstance(chosen, int) else list(map(self._item, chosen))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)


class Results(Lazy[T]):
    """A result for each item of a batch, in order. Each becomes an object when it is asked for."""

    def __init__(self, count: int, result: Callable[[int], T]) -> None:
        self._count, self._result = count, result

    @classmethod
    def _of(cls, results: list[T]) -> Results[T]:
        return cls(len(results), results.__getitem__)

    def _item(self, index: int) -> T:
        return self._result(index)

    def __len__(self) -> int:
        return self._count

    def __reduce__(self) -> tuple[Any, ...]:
        return Results._of, (list(self),)

    def __repr__(self) -> str:
        return f"<{len(self)} results>"
