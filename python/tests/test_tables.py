import json
import warnings
from pathlib import Path

import pandas as pd
import pytest

import chromadoku as cd

ORDINARY = Path(__file__).parents[2] / "tests/data/ordinary"
CASES = map(json.loads, (ORDINARY / "expected.jsonl").read_text(encoding="utf-8").splitlines())
TABLES = [c for c in CASES if c["file"].endswith(".csv") and c["args"][0] != "solve"]


@pytest.mark.parametrize("case", TABLES, ids=lambda case: case["file"])
def test_a_frame_gives_the_graph_of_its_file(case):
    path = ORDINARY / case["file"]
    frame = pd.read_csv(path)
    if "columns" in case["args"]:
        assert (
            cd.colour(frame, kind="columns").colouring == cd.colour(path, kind="columns").colouring
        )
        return
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        assert cd.Graph(frame) == cd.Graph(path)


def test_a_frame_says_what_was_read_and_takes_columns():
    frame = pd.DataFrame({"Uczeń": [1, 1, 2], "Egzamin": ["art", "law", "law"]})
    with pytest.raises(ValueError, match=r'format="enrolments", columns=\["Uczeń","Egzamin"\]'):
        cd.Graph(frame)
    (graph,) = cd.read_graphs(frame, format="enrolments", columns=["Uczeń", "Egzamin"])
    assert graph.edges == [("art", "law")]
    assert graph.summary == "2 students (Uczeń), 2 exams (Egzamin)"
    assert cd.Graph(frame.set_axis(["student", "exam"], axis=1).set_index("student")) == graph


def test_a_frame_keeps_its_own_nodes():
    for nodes in [(0, 0), (0, 1), (1, 1)], ["1", "2", "3"], [5, 6, 7], ["ann", "bo", "cy"]:
        edges = [(nodes[0], nodes[1]), (nodes[1], nodes[2])]
        for columns in None, ["u", "v"], ["head", "tail"]:
            frame = pd.DataFrame(edges, columns=columns, index=[4, 9])
            assert cd.Graph(frame).edges == edges


def test_a_frame_is_a_matrix_and_is_not_made_symmetric():
    rows = [[1, 0, 0], [1, 0, 0], [1, 0, 0]]
    for frame in pd.DataFrame(rows), pd.DataFrame(rows, index=list("xyz"), columns=list("xyz")):
        assert cd.colour(frame, kind="columns").colouring == dict.fromkeys(frame.columns, 1)
        assert cd.colour(frame, kind="rows").colours == 3


def test_a_sheet_is_chosen_by_its_name():
    assert cd.colour(ORDINARY / "exams-workbook.xlsx").colours == 4
    with pytest.raises(ValueError, match="no sheet"):
        cd.read_graphs(ORDINARY / "exams-workbook.xlsx", sheet="Summer")


def test_a_string_in_a_dict_is_the_colour_that_it_is_in_a_file():
    path = cd.Graph([("a", "b"), ("b", "c")])
    for one in "1", "\N{FULLWIDTH DIGIT ONE}", " 1.0":
        assert not cd.verify_colouring(path, {"a": 1, "b": one, "c": 2})
        assert cd.colour(path, precolouring={"a": one, "b": "NA"}).colouring["a"] == 1
    with pytest.raises(ValueError, match="spreadsheet's error"):
        cd.verify_colouring(path, {"a": 1, "b": "#N/A", "c": 1})
    with pytest.raises(ValueError, match="spreadsheet's error"):
        cd.colour(path, precolouring={"a": "#N/A"})
