"""The kinds of warning, so that a filter can pick one."""

import warnings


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


def relay(warning: tuple[str, str] | None, stacklevel: int) -> None:
    """Issue a warning of the library, given as its kind and its message, if there is one."""
    if warning:
        kind, message = warning
        warnings.warn(message, _KINDS[kind], stacklevel=stacklevel + 1)
