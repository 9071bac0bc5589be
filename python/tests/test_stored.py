"""What release 0.2 pickled must open, whole, in every later one.

The fixture holds each pickle beside what its object showed: its public attributes, as builtins.
An object within those is the pair ("object", its attributes). A later release may show more.
"""

import json
import pickle
from pathlib import Path
from typing import Any

import pytest

import chromadoku as cd

STORED = pickle.loads((Path(__file__).parent / "stored-0.2.pickle").read_bytes())


def assert_shows(value: Any, shown: Any, place: str) -> None:
    match shown:
        case ("object", dict(attributes)):
            for name, inner in attributes.items():
                if name == "__iter__":
                    assert_shows(list(value), inner, place)
                elif name == "__str__":
                    assert str(value) == inner, place
                elif name == "to_json":
                    assert json.loads(value.to_json()) == json.loads(inner), place
                elif name == "edges" and isinstance(value, cd.Graph):
                    # Release 0.2 stored parallel edges, but showed each pair once.
                    assert_shows(list(dict.fromkeys(value.edges)), inner, place)
                else:
                    assert_shows(getattr(value, name), inner, f"{place}.{name}")
        case dict():
            assert value.keys() >= shown.keys(), place
            for key, inner in shown.items():
                assert_shows(value[key], inner, f"{place}[{key!r}]")
        case list() | tuple():
            assert len(value) == len(shown), place
            for at, (item, inner) in enumerate(zip(value, shown, strict=True)):
                assert_shows(item, inner, f"{place}[{at}]")
        case _:
            assert value == shown, place


@pytest.mark.parametrize("name", STORED)
def test_a_pickle_shows_what_it_showed(name: str) -> None:
    value = pickle.loads(STORED[name]["pickle"])
    assert_shows(value, STORED[name]["shown"], name)
    assert_shows(pickle.loads(pickle.dumps(value)), STORED[name]["shown"], name)
    # A field that a later release adds needs a default, or these fail.
    assert repr(value)
    assert str(value)
    if STORED[name]["drawn"]:
        assert "<svg" in value._repr_svg_()


def test_shards_add_up_with_a_warning() -> None:
    first, second = (pickle.loads(STORED[f"shard {at}"]["pickle"]) for at in range(2))
    with pytest.warns(cd.AssumedWarning, match="cannot be checked"):
        assert first + second == cd.census("connected:5", tally="chromatic_number")
    with pytest.raises(ValueError, match="twice"):
        first + first
