import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

from inme.forest.rectangles import pair_scores, score_rows
from inme.forest.trees import LabelledPairs, grow_forest


def impurity(labels, copies, left):
    sides = [(copies[side].sum(), copies[side & labels].sum()) for side in (left, ~left)]
    return sum(true * (size - true) / size for size, true in sides)


@given(
    count=st.sampled_from([2, 5, 40, 400]),
    levels=st.sampled_from([1, 2, 5, 10**6]),  # few levels give ties and impure leaves
    zeros=st.sampled_from([0, 0.9]),
    seed=st.integers(0, 999),
)
def test_every_cut_is_as_good_as_the_one_that_scikit_learn_finds(count, levels, zeros, seed):
    random = np.random.default_rng(seed)
    vectors = np.float32(random.integers(levels, size=(300, 2)) * (random.random((300, 2)) >= zeros))
    pairs, labels = random.integers(300, size=(count, 2)), random.random(count) < 0.5
    copies, features = random.integers(1, 4, count), vectors[pairs].reshape(count, -1)
    tree = LabelledPairs.of(vectors, pairs, labels).grow(copies, 4, random)

    waiting = [(0, np.arange(count))]
    while waiting:
        node, rows = waiting.pop(0)
        x, y, weights = features[rows], labels[rows], copies[rows]
        assert tree.value[node] == pytest.approx(np.average(y, weights=weights))
        if tree.left[node] < 0:
            assert len(set(y)) == 1 or len(np.unique(x, axis=0)) == 1
            continue
        column = x[:, tree.feature[node]].astype(float)
        left = column <= tree.threshold[node]
        assert tree.threshold[node] == (column[left].max() + column[~left].min()) / 2
        if node % 5 == 0:
            theirs = DecisionTreeClassifier(max_depth=1).fit(x, y, sample_weight=weights).apply(x) == 1
            assert impurity(y, weights, left) == pytest.approx(impurity(y, weights, theirs))
        waiting += [(tree.left[node], rows[left]), (tree.right[node], rows[~left])]


def test_the_forest_differs_from_scikit_learns_no_more_than_another_seed_does():
    random = np.random.default_rng(0)
    vectors, pairs = random.random((200, 5), np.float32), random.integers(200, size=(300, 2))
    features = vectors[pairs].reshape(300, -1)
    labels = features[:, 0] + features[:, 5] + random.normal(0, 0.3, 300) > 1
    one, other = (
        pair_scores(RandomForestClassifier(300, random_state=seed).fit(features, labels), vectors, vectors)
        for seed in (0, 1)
    )
    rows = dict(
        score_rows(list(grow_forest(LabelledPairs.of(vectors, pairs, labels), 300, 0)), vectors, vectors)
    )
    ours = np.array([rows[child] for child in range(200)])
    assert np.abs(ours - one).mean() < 1.2 * np.abs(other - one).mean()
