import pickle

import pytest

import chromadoku as cd

SMALL = "1.....2..3.....4"


def test_a_puzzle_to_order_is_explained_without_a_guess():
    (puzzle,) = cd.generate(rating=(7.1, 7.3), seed=0)
    assert 7.1 <= cd.rate(puzzle).rating == cd.rate(puzzle, scale="se").rating <= 7.3
    told = cd.explain(puzzle)
    assert told.status == "solved"
    assert "guess" not in {step.technique for step in told.steps}
    assert pickle.loads(pickle.dumps(told)) == told
    hint = cd.explain(puzzle, techniques="alternating-chain", steps=1)
    assert hint.steps[0].links[0][2]
    assert " => " in hint.steps[0].eureka
    assert hint.plot().svg().startswith("<svg")
    assert cd.explain(puzzle, techniques=["hidden-single"]).stuck


def test_an_attempt_has_its_mistakes_named():
    told = cd.explain(SMALL, attempt="12...12..3.....4")
    assert (told.mistakes, told.status) == (["r2c2"], "solved")
    assert str(told).startswith("Wrong: r2c2.")


@pytest.mark.parametrize(
    "pattern",
    ["x.....x..x.....x", [[1, 0, 0, 0], [0, 0, 1, 0], [0, 1, 0, 0], [0, 0, 0, 1]]],
)
def test_a_pattern_is_text_or_truth_values(pattern):
    (puzzle,) = cd.generate("sudoku:4", pattern=pattern, seed=0)
    assert [mark == "." for mark in str(puzzle)] == [mark == "." for mark in SMALL]


def test_a_booklet_takes_only_proper_puzzles(tmp_path):
    path = tmp_path / "puzzles.pdf"
    with pytest.raises(ValueError, match="puzzle 2"):
        cd.booklet([SMALL, "sudoku:4"], path)
    assert not path.exists()
    cd.booklet(cd.generate(count=2, needs="naked-pair", seed=0), path, per_page=6)
    assert path.read_bytes().startswith(b"%PDF")


def test_a_puzzle_with_no_solution_gets_no_hint():
    unsolvable = "1.3...2..3.....4"
    assert cd.count(unsolvable) == 0
    for told in cd.explain(unsolvable, steps=1), cd.explain(unsolvable, attempt=unsolvable):
        assert (told.status, told.solutions, told.mistakes) == ("unsolvable", "none", None)
        assert told.steps[-1].technique == "contradiction"
        assert str(told).endswith("The puzzle has no solution.")


def test_a_hint_says_that_there_are_several_solutions():
    with pytest.warns(cd.ChromadokuWarning, match="several solutions"):
        assert cd.explain("sudoku:4", steps=1).solutions == "several"


def test_a_drawn_seed_makes_the_same_puzzles_again():
    made = cd.generate(count=3)
    assert made == cd.generate(count=3, seed=made.seed) != cd.generate(count=3)
    assert pickle.loads(pickle.dumps(made)).seed == made.seed


def test_a_misspelt_keyword_is_reported_against_its_function():
    for job in cd.solve, cd.solutions, cd.count, cd.explain, cd.rate, cd.generate:
        with pytest.raises(TypeError, match=rf"{job.__name__}\(\).*timelimit"):
            job(SMALL, timelimit=1)
