import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.ensemble import ExtraTreesClassifier, RandomForestClassifier

from inme import InmeError, pair_scores
from inme.forest import rectangles


def assert_equals_predict_proba(forest, children, candidates):
    pairs = np.hstack([np.repeat(children, len(candidates), axis=0), np.tile(candidates, (len(children), 1))])
    plain = forest.predict_proba(pairs)[:, 1].reshape(len(children), len(candidates))
    np.testing.assert_allclose(pair_scores(forest, children, candidates), plain, rtol=0, atol=1e-9)


@given(
    kind=st.sampled_from([RandomForestClassifier, ExtraTreesClassifier]),
    options=st.sampled_from([{}, {"max_depth": 2}, {"min_samples_leaf": 4}, {"class_weight": "balanced"}]),
    widths=st.tuples(st.integers(1, 4), st.integers(1, 4)),
    sizes=st.tuples(st.integers(1, 150), st.integers(1, 20)),
    levels=st.sampled_from([1, 2, 3, 1000]),  # few levels give duplicate vectors and impure leaves
    seed=st.integers(0, 999),
)
def test_pair_scores_equal_predict_proba(kind, options, widths, sizes, levels, seed):
    random = np.random.default_rng(seed)
    features, labels = (
        random.integers(levels, size=(60, sum(widths))) / 10,
        random.permutation(["no", "yes"] * 30),
    )
    forest = kind(5, random_state=seed, **options).fit(features, labels)
    # Halves of the levels lie exactly on the thresholds.
    children, candidates = (
        random.integers(2 * levels, size=shape) / 20 for shape in zip(sizes, widths, strict=True)
    )
    assert_equals_predict_proba(forest, children, candidates)


@pytest.fixture(scope="module")
def large_forest():
    features = np.random.default_rng(0).random((40, 4))
    return RandomForestClassifier(300, random_state=0).fit(features, features[:, 0] > 0.2)


def test_more_votes_than_a_byte_holds_in_several_batches(large_forest, monkeypatch):
    monkeypatch.setattr(rectangles, "_PAIRS_AT_ONCE", 20)
    random = np.random.default_rng(1)
    assert_equals_predict_proba(large_forest, random.random((5, 2)), random.random((7, 2)))


def test_empty_sides(large_forest):
    assert pair_scores(large_forest, np.empty((0, 2)), np.ones((3, 2))).shape == (0, 3)
    assert pair_scores(large_forest, np.ones((3, 2)), np.empty((0, 2))).shape == (3, 0)


def test_what_cannot_be_scored_is_refused(large_forest):
    ones = np.ones((3, 2))
    for forest, children, cause in [
        (large_forest, np.ones((3, 3)), "takes 4 features"),
        (large_forest, ones * np.nan, "NaN"),
        (RandomForestClassifier(), ones, "fitted"),
        (RandomForestClassifier(1).fit(np.eye(4), [0, 1, 2, 2]), ones, "two classes"),
        (large_forest[0], ones, "needs a forest"),
    ]:
        with pytest.raises(InmeError, match=cause):
            pair_scores(forest, children, ones)
