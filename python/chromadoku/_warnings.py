"""The kinds of warning, so that a filter can pick one."""

import sys
import traceback
import warnings
from collections.abc import Iterable
from itertools import takewhile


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
    """An edge that is listed both ways counts once, though its weights differ."""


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


def warn(message: str, category: type[Warning]) -> None:
    """Issue a warning that points at the first caller outside the package."""
    modules = (
        frame.f_globals.get("__package__") for frame, _ in traceback.walk_stack(sys._getframe())
    )
    within = sum(1 for _ in takewhile(lambda package: package == __package__, modules))
    warnings.warn(message, category, stacklevel=within + 1)


def relay(cautions: Iterable[tuple[str, str]]) -> None:
    """Issue warnings of the library, each given as its kind and its message."""
    for kind, message in cautions:
        warn(message, _KINDS.get(kind, ChromadokuWarning))
