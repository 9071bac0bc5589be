"""A puzzle keeps its board, and a picture keeps the user's words."""

import io
import pickle
import random

import pytest

import chromadoku as cd

SMALL = "1.....2..3.....4"
VARIANTS = ["diagonal", "anti-knight", "anti-king", "latin"]


def random_puzzle(draw):
    side = draw.choice([4, 6, 9, 12])
    cells = [(at // side + at) % side + 1 if draw.random() < 0.3 else 0 for at in range(side**2)]
    names = draw.sample([at // side for at in range(side**2)], side**2)
    regions = [names[start : start + side] for start in range(0, side**2, side)]
    shape = draw.choice([{}, {"regions": regions}, {"box": (side, 1)}])
    rows = [cells[start : start + side] for start in range(0, side**2, side)]
    return cd.Puzzle(rows, variant=draw.sample(VARIANTS, draw.randrange(3)), **shape)


def test_puzzles_on_random_boards_come_back():
    draw = random.Random(1)
    puzzles = [random_puzzle(draw) for _ in range(40)]
    for puzzle in puzzles:
        assert cd.Puzzle(str(puzzle)) == cd.Puzzle(puzzle.grid()) == puzzle
        assert eval(repr(puzzle), vars(cd)) == pickle.loads(pickle.dumps(puzzle)) == puzzle
    for form in (str, cd.Puzzle.grid):
        assert cd.read_puzzles(io.StringIO("\n".join(map(form, puzzles)))) == puzzles


def test_a_batch_keeps_each_board():
    empty = [cd.Puzzle("sudoku:4", variant=variant) for variant in ((), "diagonal", "latin")]
    assert cd.count(empty) == cd.count(list(map(str, empty))) == [288, 48, 576]
    assert [text.partition("# ")[2] for text in cd.solve(empty).solutions] == [
        "",
        "board: diagonal",
        "board: latin",
    ]
    assert cd.count({"puzzle": "." * 16, "variant": "diagonal"}) == 48


def test_keywords_apply_to_a_puzzle_unless_they_contradict_it():
    assert cd.count(cd.Puzzle("sudoku:4"), variant="diagonal") == 48
    latin = cd.Puzzle(SMALL, variant="latin")
    for puzzle in (latin, str(latin)):
        with pytest.raises(ValueError, match="contradicts"):
            cd.count(puzzle, variant="diagonal")
    assert cd.Puzzle(latin, variant="diagonal") == cd.Puzzle(SMALL, variant="diagonal")


def test_a_picture_has_the_users_colours():
    lists = {"a": "red", "b": "green", "c": "blue"}
    svg = cd.colour([("a", "b"), ("b", "c"), ("a", "c")], precolouring=lists).plot().svg()
    assert all(word in svg for word in ("\nred\n", "#FF0000", "#008000", "#0000FF"))


def test_a_picture_warns_of_what_it_cannot_show():
    picture = cd.Graph([("東京", "Paris")]).plot()
    assert "東京" in picture.svg()
    with pytest.warns(cd.LossWarning, match="東京"):
        picture.png()
