from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from inme.core.errors import InmeError
from inme.embedding.walks.random_walks import Walks

SIZE = 8
NODES = range(5)
graphs = st.lists(st.tuples(st.integers(0, 4), st.integers(5, 7), st.integers(0, 4)), max_size=12)


def listed(edges, roots, depth, **options):
    walks = Walks(np.array(edges, np.int32).reshape(-1, 3), np.array(roots), SIZE, depth, **options)
    return [tuple(walk) for walk in walks.take(np.arange(len(walks))).lists()]


def plain(edges, node, depth):
    out = [(p, o) for s, p, o in edges if s == node]
    if depth == 0 or not out:
        return {(node,)}
    if depth == 1:
        return {(node, p) for p, _ in out}
    return {(node, p, *rest) for p, o in out for rest in plain(edges, o, depth - 2)}


def renamed(walks):
    return {
        tuple(token + SIZE * round if place and place % 2 == 0 else token for place, token in enumerate(walk))
        for walk in walks
        for round in range(5)
    }


@pytest.mark.parametrize("depth, count", [(1, 1), (2, 2), (3, 3), (4, 4), (5, 4), (6, 5)])
def test_counts_by_hand(depth, count):
    # 0 leads to 1 and to the dead end 2; 1 leads back to 0, and by another predicate to dead ends 2 and 3.
    edges = [(0, 5, 1), (0, 5, 2), (1, 5, 0), (1, 6, 2), (1, 6, 3)]
    assert len(listed(edges, [0], depth)) == count


@given(graphs, st.integers(1, 6), st.booleans())
def test_uncapped_walks_are_all_walks_once(edges, depth, wl):
    expected = set().union(*(plain(edges, node, depth) for node in NODES))
    assert sorted(listed(edges, NODES, depth, wl=wl)) == sorted(renamed(expected) if wl else expected)


@given(graphs, st.integers(1, 6), st.booleans(), st.integers(1, 6))
def test_capped_walks_are_distinct_and_as_many_as_allowed(edges, depth, wl, cap):
    every, kept = listed(edges, NODES, depth, wl=wl), listed(edges, NODES, depth, wl=wl, cap=cap)
    assert len(set(kept)) == len(kept) and set(kept) <= set(every)
    counts = Counter(walk[0] for walk in every)
    assert Counter(walk[0] for walk in kept) == {root: min(count, cap) for root, count in counts.items()}


def test_sampling_is_uniform_over_walks_not_over_edges():
    edges = [(0, 5, 1), (0, 5, 2), (1, 5, 2), (1, 5, 3), (1, 5, 4)]
    drawn = Counter(listed(edges, [0] * 4000, depth=4, cap=1))
    assert len(drawn) == 4 and all(900 < count < 1100 for count in drawn.values())


COMPLETE = [(s, 5, o) for s in NODES for o in NODES]


def test_more_walks_than_64_bits_can_count():
    walks = np.array(listed(COMPLETE, NODES, depth=80, cap=100, wl=True))
    assert walks.shape == (500, 81)
    assert all(set(column % SIZE) == set(NODES) for column in walks.T[::2])


def test_too_many_walks_are_refused():
    with pytest.raises(InmeError, match="walk_cap"):
        listed(COMPLETE, NODES, depth=80)
