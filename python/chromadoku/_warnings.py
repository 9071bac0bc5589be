"""The kinds of warning, so that a filter can pick one."""

import warnings
from collections.abc import Iterable


class ChromadokuWarning(UserWarning):
    """Something to know about a result that stands all the same."""


class DirectedWarning(ChromadokuWarning):
    """Directed edges are read as undirected."""


class IgnoredWarning(ChromadokuWarning):
    """A line or a field is left out."""


class AssumedWarning(ChromadokuWarning):
    """The input could mean something else too."""


class NamesWarning(ChromadokuWarning):
    """Two names may be meant as one, or a name may be a slip."""


class MismatchWarning(ChromadokuWarning):
    """The input disagrees with what it declares."""


class RepeatedEdgesWarning(ChromadokuWarning):
    """Repeated edges count as one."""


class LoopWarning(ChromadokuWarning):
    """A vertex is joined to itself."""


class LossWarning(ChromadokuWarning):
    """A format cannot hold all that is written to it."""


_KINDS = {
    "directed": DirectedWarning,
    "ignored": IgnoredWarning,
    "assumed": AssumedWarning,
    "names": NamesWarning,
    "mismatch": MismatchWarning,
    "repeated-edges": RepeatedEdgesWarning,
    "loop": LoopWarning,
    "loss": LossWarning,
}


def relay(cautions: Iterable[tuple[str, str]], stacklevel: int) -> None:
    """Issue warnings of the library, each given as its kind and its message."""
    for kind, message in cautions:
        warnings.warn(message, _KINDS.get(kind, ChromadokuWarning), stacklevel=stacklevel + 1)
