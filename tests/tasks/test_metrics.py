from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inme import Ontology
from inme.ontology.hierarchy import Hierarchy, numbered, row
from inme.tasks.metrics import rank_pairs
from inme.tasks.plain_metrics import reciprocal_rank, taken_out
from inme.tasks.task import Scores

CLASSES = list("abcdef")
edges = st.lists(
    st.tuples(st.sampled_from([*CLASSES, "x"]), st.sampled_from(CLASSES)), min_size=1, max_size=9
)


def mean_over_all_tie_orders(scores, candidates, parent):
    ranks = np.array(
        [sorted(order, key=lambda i: -scores[i]).index(parent) + 1 for order in permutations(candidates)]
    )
    return [np.mean(1 / ranks), *(np.mean(ranks <= k) for k in (1, 5, 10))]


@given(edges, st.lists(st.sampled_from([-np.inf, 0, 0.5, 1]), min_size=6, max_size=6))
def test_metrics_equal_the_mean_over_all_tie_orders(pairs, values):
    ontology = Ontology.of(
        classes=CLASSES,
        subsumptions=[("a", "b"), *(pair for pair in pairs if pair[0] != "x")],
        memberships=[pair for pair in pairs if pair[0] == "x"],
    )
    hierarchy, queries = (
        Hierarchy.of(ontology),
        numbered(ontology, ontology.subsumptions + ontology.memberships),
    )
    listed = np.flatnonzero(np.isfinite(values))
    scored = [(child, Scores(listed, np.array(values)[listed])) for child in set(queries[:, 0])]
    ranks = rank_pairs(scored, queries, hierarchy, 6)
    for number, (child, parent) in enumerate(queries):
        unrelated = set(range(6)) - {child, *row(hierarchy.ancestors, child)}
        for protocol, kept in [("paper", set(row(hierarchy.parents, child))), ("filtered", {parent})]:
            plain = mean_over_all_tie_orders(values, unrelated | kept, parent)
            assert ranks[protocol].expected()[number] == pytest.approx(plain)
        reciprocal = reciprocal_rank(np.array(values), parent, taken_out(hierarchy, child))
        assert ranks["paper"].expected()[number, 0] == pytest.approx(reciprocal)


def test_a_child_left_out_is_not_counted_as_a_hit():
    ontology = Ontology.of(subsumptions=[("a", "b")])
    with pytest.raises(RuntimeError):
        rank_pairs([], np.array([[0, 1]]), Hierarchy.of(ontology), 2)
