"""The heaviest independent set."""

import random

import networkx as nx
import pytest

import chromadoku as cd


@pytest.mark.parametrize("seed", range(20))
def test_the_heaviest_set_is_the_heaviest_clique_of_the_complement(seed):
    chance = random.Random(seed)
    graph = nx.gnp_random_graph(14, chance.random(), seed)
    weights = {node: chance.randint(1, 30) for node in graph}
    complement = nx.complement(graph)
    nx.set_node_attributes(complement, weights, "weight")
    truth = nx.max_weight_clique(complement)[1]
    given = cd.independent_set(graph, weights=weights)
    nx.set_node_attributes(graph, weights, "weight")
    for found in (given, cd.independent_set(graph)):
        assert found.weight == sum(map(weights.get, found.vertices)) == truth
        assert found.optimal
        assert cd.edge_among(graph, found.vertices) is None


def test_a_largest_set_takes_no_weights():
    star = nx.star_graph(3)
    nx.set_node_attributes(star, {0: 10, 1: 1, 2: 1, 3: 1}, "weight")
    assert cd.independent_set(star, unweighted=True).vertices == [1, 2, 3]
    star.add_node(4)
    with pytest.raises(ValueError, match="no weight"):
        cd.independent_set(star)
    with pytest.raises(ValueError, match="take no `weights`"):
        cd.independent_set(star, target=2, weights=[1, 2, 3, 4])
