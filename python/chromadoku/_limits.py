"""The keywords that every long call takes."""

import math
from typing import TypedDict

from . import _core


class Limits(TypedDict, total=False):
    """What a call may spend. When that runs out it returns marked bounds, or raises LimitError.

    time_limit: seconds, for each item of a batch or run of an experiment.
    memory_limit: bytes, for the whole process. The default is three quarters of the machine's.
    threads: the default is one a core.
    """

    time_limit: float | None
    memory_limit: int | None
    threads: int | None


def for_search(limits: Limits) -> _core.Limits:
    """For a job that has a time limit of its own, which `time_limit=None` lifts."""
    if "time_limit" in limits and limits["time_limit"] is None:
        limits = {**limits, "time_limit": math.inf}
    return _core.Limits(**limits)
