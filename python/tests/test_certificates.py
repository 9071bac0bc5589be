"""Certificates and critical subgraphs, and the two checkers against each other."""

import json
import pickle
import random
from pathlib import Path

import networkx as nx
import pytest
from test_checker import checker

import chromadoku as cd

STORED = sorted((Path(__file__).resolve().parents[2] / "tests/data/certificates").glob("*.json"))
PUZZLE = "1.....2..3.....4"


def second_opinion(claim, graph, folder):
    (folder / "claim.json").write_text(json.dumps(claim))
    return checker.verify(folder / "claim.json", graph)[0]


def first_opinion(claim, graph):
    try:
        return 0 if cd.check(json.dumps(claim), graph, time_limit=5) else 1
    except ValueError:
        return 2


def test_a_certificate_is_saved_pickled_and_checked(tmp_path):
    graph = nx.relabel_nodes(nx.mycielski_graph(4), lambda v: (v, "x"))
    best = cd.colour(graph, certificate=True)
    best.certificate.save(tmp_path / "proof.json.gz")
    assert cd.Certificate(tmp_path / "proof.json.gz") == best.certificate
    assert pickle.loads(pickle.dumps(best)).certificate == best.certificate
    check = cd.check(tmp_path / "proof.json.gz", graph)
    assert (check.lower_bound, check.upper_bound) == (4, 4)
    assert "chromatic number is 4" in str(check)
    graph.remove_edge(*next(iter(graph.edges)))
    assert "not neighbours" in cd.check(best.certificate, graph).reason
    assert cd.colour(graph).certificate is None
    with pytest.raises(ValueError, match="no certificate"):
        cd.check("{}", graph)


@pytest.mark.parametrize(
    ("puzzle", "solutions"),
    [(PUZZLE, "one"), ("sudoku:6", "several"), ("12....3...4.....", "none")],
)
def test_both_checkers_accept_a_puzzle(puzzle, solutions, tmp_path):
    proof = cd.certify(puzzle)
    assert cd.check(proof, puzzle=puzzle, export=tmp_path).solutions == solutions
    assert second_opinion(json.loads(proof.to_json()), tmp_path / "graph.col", tmp_path) == 0


def test_the_second_checker_takes_honest_certificates_and_no_raised_bound(tmp_path):
    chance, rules = random.Random(1), set()
    for seed in range(150):
        graph = nx.gnp_random_graph(chance.randint(1, 22), chance.random(), seed)
        edges = len(graph) < 8 and seed % 2 == 0
        listed = [v for v in graph if not edges and seed % 3 == 0 and chance.random() < 0.5]
        lists = {v: chance.sample(range(1, 7), chance.randint(1, 3)) for v in listed}
        for method in ("auto", "backtracking", "sat"):
            best = cd.colour(
                graph, method=method, precolouring=lists, edges=edges, certificate=True
            )
            assert cd.check(best.certificate, graph, precolouring=lists, export=tmp_path)
            claim = json.loads(best.certificate.to_json())
            assert second_opinion(claim, tmp_path / "graph.col", tmp_path) == 0
            if best.lower_bound is not None:
                claim["lower_bound"] += 1
                assert second_opinion(claim, tmp_path / "graph.col", tmp_path) == 1
            rules.add(best.certificate.rule)
    assert rules >= {"clique", "list", "overfull", "refutation", "search"}


def mutated(value, chance):
    if isinstance(value, dict | list) and value:
        key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
        copy = value.copy()
        if chance.random() < 0.15:
            del copy[key]
        else:
            copy[key] = mutated(value[key], chance)
        return copy
    small = chance.randrange(9)
    if isinstance(value, str):
        words = value.split(" ")
        at = chance.randrange(len(words))
        words[at] = chance.choice(
            ["", str(small), f"{small}:{chance.randint(1, 4)}", words[at] + "+"]
        )
        return " ".join(words)
    return chance.choice([value + 1, value - 1, small]) if isinstance(value, int) else [small]


@pytest.mark.filterwarnings("ignore::chromadoku.LoopWarning")
@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_the_checkers_agree_on_stored_certificates_and_their_mutations(path, tmp_path):
    honest, file, chance = json.loads(path.read_text()), path.with_suffix(".col"), random.Random(2)
    graph = cd.Graph(file)
    assert second_opinion(honest, file, tmp_path) == first_opinion(honest, graph) == 0
    for _ in range(120):
        key = chance.choice([key for key in honest if key not in ("version", "of")])
        claim = honest | {key: mutated(honest[key], chance)}
        assert second_opinion(claim, file, tmp_path) == first_opinion(claim, graph), claim


def test_a_critical_subgraph_keeps_the_nodes_of_the_whole():
    wheel = nx.relabel_nodes(nx.wheel_graph(6), lambda v: (v,))
    wheel.add_edge((1,), "tail")
    part = pickle.loads(pickle.dumps(cd.critical(wheel, edge_critical=True)))
    assert (part.needs, part.minimal) == (4, True)
    assert set(part.graph.nodes) == set(wheel) - {"tail"}
    assert part.plot().svg().startswith("<svg")
    assert cd.critical(wheel, colours=4) is None
    assert cd.critical(cd.Puzzle(PUZZLE)) is None
    assert cd.critical(cd.Puzzle("1..1............")).graph.nodes == ["r1c1", "r1c4"]


def test_a_run_starts_from_a_result_a_dict_a_certificate_or_a_file(tmp_path):
    best = cd.colour("queen:6x6", certificate=True)
    best.certificate.save(tmp_path / "proof.json.gz")
    assert cd.colour("queen:6x6", method="greedy").colours > 7
    for start in [best, best.certificate, tmp_path / "proof.json.gz", [best.colouring, best]]:
        assert cd.colour("queen:6x6", method="greedy", start=start).optimal
    named = {node: f"shade {colour}" for node, colour in best.colouring.items()}
    again = cd.colour("queen:6x6", method="greedy", start=named)
    assert (again.colours, again.optimal) == (7, False)
    with pytest.raises(ValueError, match="share a colour"):
        cd.colour("queen:6x6", start=dict.fromkeys(named, 1))


def test_an_edge_colouring_starts_from_edges_either_way_round():
    best = cd.colour("complete:6", edges=True)
    turned = {(v, u): colour for (u, v), colour in best.colouring.items()}
    assert cd.colour("complete:6", edges=True, method="greedy", start=turned).colours == 5
