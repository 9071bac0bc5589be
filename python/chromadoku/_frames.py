"""A DataFrame as the CSV that it might have come from, so that both are read alike."""

from __future__ import annotations

import re
from collections.abc import Hashable
from typing import Any


def is_frame(table: object) -> bool:
    return hasattr(table, "iloc") and len(getattr(table, "shape", ())) == 2


def as_csv(frame: Any, as_matrix: bool = False) -> str:
    """With its headings, and with its index if that says anything."""
    has_headings = not _only_counts(frame.columns)
    if not has_headings and not as_matrix:
        header: list[str] | bool = ["source", "target"] if frame.shape[1] == 2 else False
        index = False
    else:
        header, index = _headings(frame.columns), not (has_headings and _only_counts(frame.index))
    # pandas takes the first column for an index where every row ends in a separator.
    is_shifted = index and frame.index.name is None and frame.iloc[:, -1:].isna().all(axis=None)
    text: str = frame.to_csv(
        header=header,
        index=index,
        index_label=False if is_shifted and not as_matrix else None,
        float_format=_number,
        lineterminator="\n",
    )
    return text


def own_nodes(frame: Any) -> dict[str, Hashable]:
    """The values that would not come back from their text, such as tuples, by that text."""
    nodes: dict[str, Hashable] = {}
    for column in frame.columns, frame.index, *(column for _, column in frame.items()):
        if column.dtype.kind in "iufb":
            continue
        values = [value for value in column.tolist() if isinstance(value, Hashable)]
        are_digits = all(isinstance(value, str) and value.isdigit() for value in values)
        nodes |= {str(v): v for v in values if are_digits or not isinstance(v, str)}
    return nodes


def _only_counts(labels: Any) -> bool:
    return labels.name is None and labels.dtype.kind in "iu"


def _headings(columns: Any) -> list[str]:
    """As they stood in a file. pandas names an empty heading, and numbers one that comes again."""
    headings: list[str] = []
    for text in map(str, columns):
        first, _, count = text.rpartition(".")
        if re.fullmatch(r"Unnamed: \d+", text):
            headings.append("")
        elif count.isdigit() and first and headings.count(first) == int(count) > 0:
            headings.append(first)
        else:
            headings.append(text)
    return headings


def _number(value: float) -> str:
    """A column with a gap turns 7 into 7.0. A fourth decimal shows that 1.125 is no thousand."""
    text = str(value).removesuffix(".0")
    return text + "0" if len(text.partition(".")[2]) == 3 else text
